// Vietnamese. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  grade: {
    best: '{{move}} là nước hay nhất',
    inaccuracy: '{{move}} là nước thiếu chính xác',
    mistake: '{{move}} là nước sai lầm',
    blunder: '{{move}} là sai lầm nghiêm trọng',
    giveaway: '{{move}} làm mất không một quân',
  },
  count: {
    inaccuracy: 'Thiếu chính xác',
    mistake: 'Sai lầm',
    blunder: 'Sai lầm nghiêm trọng',
  },
  line: {
    refutation: 'Cách trừng phạt',
    better: 'Hay hơn',
    solution: 'Lời giải',
    play: 'Diễn lại trên bàn cờ',
  },
  review: {
    summary: 'Tổng kết',
    accuracy: 'Độ chính xác',
    chances: 'Cơ hội thắng',
    running: 'Đang xem lại… {{share}}',
    stopped: 'Đã dừng ở {{share}}',
    stop: 'Dừng',
    goOn: 'Tiếp tục',
    done: 'Đã xem lại xong.',
    introduction: 'Xem từng nước, hoặc đi từ sai lầm này sang sai lầm kế tiếp để biết sai ở đâu.',
    noMoves: 'Ván này chưa có nước đi nào để xem lại.',
    notYet: 'Nước này chưa được đánh giá.',
    alternative: 'Hầu như không thiệt gì. Máy chọn {{move}}.',
    nextMistake: 'Sai lầm kế tiếp',
    backToGame: 'Về ván cờ',
    retry: 'Thử lại',
    practise: 'Luyện tập',
    report: 'Báo cáo',
    chooseGame: 'Hãy chọn một ván trong thư viện để xem lại.',
    retryAll: 'Sửa sai lầm',
  },
  practice: {
    title: 'Học từ sai lầm',
    back: 'Về phần xem lại',
    done: 'Đã sửa {{solved}} trên {{total}} sai lầm.',
  },
  exercise: {
    task: 'Trong ván đã đi {{move}}. Hãy tìm nước hay hơn.',
    right: '{{move}} là nước đúng',
    wrong: '{{move}} chưa đúng',
    betterExists: 'Còn nước hay hơn.',
    unaided: 'Tìm ra ngay lần đầu, không cần gợi ý.',
    over: 'Thế cờ này không nhận thêm nước đi.',
    solved: 'Đã giải',
    skip: 'Bỏ qua',
    next: 'Tiếp',
  },
  puzzles: {
    left: 'Còn {{number}} bài',
    solved: 'Đã giải {{number}}',
    comesBack: 'Bài này sẽ quay lại cho đến khi bạn tự giải được.',
    allSolved: 'Bạn đã giải hết các bài.',
    source: 'Hãy xem lại một ván: mỗi sai lầm sẽ thành bài tập.',
    repeat: 'Giải lại',
    deleteTitle: 'Xóa bài tập này?',
  },
  repertoire: {
    youLeft: 'Vốn khai cuộc ({{side}}): bạn đi chệch ở {{move}}. Trong đó có {{moves}}.',
    opponentLeft: 'Vốn khai cuộc ({{side}}): đối thủ đi chệch ở {{move}}. Trong đó có {{moves}}.',
    ended: 'Vốn khai cuộc ({{side}}): biến kết thúc trước {{move}}.',
  },
  guard: {
    question: 'Bạn có muốn đi lại không?',
    takeBack: 'Đi lại nước này',
    playOn: 'Giữ nước này',
  },
} satisfies TranslationOf<typeof en>;
