// Vietnamese. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  record: {
    title: 'Tiêu đề',
    event: 'Giải đấu',
    date: 'Ngày',
    collection: 'Bộ sưu tập',
    noCollection: 'Không có',
    tagName: 'Thẻ',
    tagValue: 'Giá trị',
    addTag: 'Thêm thẻ',
    badName: 'Tên thẻ phải gồm chữ Latinh không dấu, chữ số và _.',
    takenName: 'Tên {{name}} đã được dùng.',
    done: 'Xong',
    tagsChanged: 'Đã sửa thông tin ván',
  },
  saving: {
    stale: 'Ván này đã được sửa ở nơi khác',
    staleText:
      'Chưa có gì được lưu. Hãy lưu bản của bạn thành bản sao, hoặc tải bản trong thư viện và giữ bản của bạn làm phân tích chưa lưu.',
    gone: 'Ván này không còn trong thư viện',
    copy: 'Lưu thành bản sao',
    reload: 'Tải lại',
    review: 'Lưu các thay đổi?',
    reviewText: 'Phần xem lại dùng ván cờ đã lưu trong thư viện.',
    reviewSaved: 'Không lưu',
  },
  versions: {
    none: 'Ván này chưa từng bị lưu đè.',
    about: 'Khi bạn khôi phục một phiên bản, bản hiện tại sẽ vào danh sách này.',
    name: 'Phiên bản {{number}}',
    restore: 'Khôi phục',
    restored: 'Đã khôi phục phiên bản {{number}}',
  },
  explorer: {
    whole: 'Toàn bộ thư viện',
    choose: 'Chọn các ván',
    apply: 'Áp dụng',
    side: 'Cầm quân',
    text: 'Tiêu đề, tên hoặc giải',
    results: 'Kết quả',
    total: 'Tổng',
    none: 'Không có ván nào đi đến thế cờ này.',
    lostCollection: 'Bộ sưu tập đã chọn không còn nữa.',
    all: 'Xem trong thư viện',
  },
} satisfies TranslationOf<typeof en>;
