// Vietnamese. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  report: {
    names: 'Các tên thường gặp nhất',
    playedHere: 'Các ván tôi đấu với máy',
    narrowed: 'Chỉ tính các ván trong tìm kiếm của bạn.',
    showSearch: 'Xem tìm kiếm',
    choose: 'Chọn một kỳ thủ để xem điểm mạnh và điểm yếu. Nhập các ván cờ trong thư viện.',
    review: 'Xem lại các ván ({{number}})',
    stop: 'Dừng',
    save: 'Lưu dạng HTML',
    nothingToPractise: 'Bạn đã xóa các bài tập này.',
  },
} satisfies TranslationOf<typeof en>;
