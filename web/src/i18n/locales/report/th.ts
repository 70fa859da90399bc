// Thai. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  report: {
    names: 'ชื่อที่พบบ่อยที่สุด',
    playedHere: 'เกมของฉันกับคอมพิวเตอร์',
    narrowed: 'นับเฉพาะเกมจากการค้นหาของคุณ',
    showSearch: 'ดูการค้นหา',
    choose: 'เลือกผู้เล่นเพื่อดูจุดแข็งและจุดอ่อน นำเข้าเกมได้ที่คลังเกม',
    review: 'ทบทวนเกม ({{number}})',
    stop: 'หยุด',
    save: 'บันทึกเป็น HTML',
    nothingToPractise: 'คุณลบโจทย์เหล่านี้ไปแล้ว',
  },
} satisfies TranslationOf<typeof en>;
