// Thai. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  grade: {
    best: '{{move}} เป็นตาที่ดีที่สุด',
    inaccuracy: '{{move}} เป็นตาที่ไม่แม่นยำ',
    mistake: '{{move}} เป็นตาที่ผิดพลาด',
    blunder: '{{move}} เป็นตาที่ผิดพลาดร้ายแรง',
    giveaway: '{{move}} เสียหมากไปเปล่า ๆ',
  },
  count: {
    inaccuracy: 'ไม่แม่นยำ',
    mistake: 'ผิดพลาด',
    blunder: 'ผิดพลาดร้ายแรง',
  },
  line: {
    refutation: 'ทางลงโทษ',
    better: 'ที่ดีกว่า',
    solution: 'เฉลย',
    play: 'เดินให้ดูบนกระดาน',
  },
  review: {
    summary: 'สรุป',
    accuracy: 'ความแม่นยำ',
    chances: 'โอกาสชนะ',
    running: 'กำลังทบทวน… {{share}}',
    stopped: 'หยุดที่ {{share}}',
    stop: 'หยุด',
    goOn: 'ทำต่อ',
    done: 'ทบทวนเสร็จแล้ว',
    introduction: 'ดูทีละตา หรือข้ามไปยังตาที่พลาดแต่ละตาเพื่อดูว่าพลาดอย่างไร',
    noMoves: 'เกมนี้ยังไม่มีตาเดินให้ทบทวน',
    notYet: 'ตานี้ยังไม่ได้ทบทวน',
    alternative: 'แทบไม่เสียอะไร เอนจินเลือก {{move}}',
    nextMistake: 'ตาที่พลาดถัดไป',
    backToGame: 'กลับไปที่เกม',
    retry: 'ลองใหม่',
    practise: 'ฝึก',
    report: 'รายงาน',
    chooseGame: 'เลือกเกมที่จะทบทวนจากคลังเกม',
    retryAll: 'แก้ตาที่พลาด',
  },
  practice: {
    title: 'เรียนรู้จากความผิดพลาด',
    back: 'กลับไปที่การทบทวน',
    done: 'แก้ได้ {{solved}} จาก {{total}} ตา',
  },
  exercise: {
    task: 'ในเกมเดิน {{move}} ลองหาตาที่ดีกว่า',
    right: '{{move}} ถูกต้อง',
    wrong: '{{move}} ยังไม่ใช่',
    betterExists: 'ยังมีตาที่ดีกว่านี้',
    unaided: 'หาเจอในครั้งแรกโดยไม่มีตัวช่วย',
    over: 'ตำแหน่งนี้เดินต่อไม่ได้แล้ว',
    solved: 'แก้ได้แล้ว',
    skip: 'ข้าม',
    next: 'ถัดไป',
  },
  puzzles: {
    left: 'เหลือ {{number}} ข้อ',
    solved: 'แก้แล้ว {{number}} ข้อ',
    comesBack: 'โจทย์นี้จะกลับมาอีกจนกว่าคุณจะแก้ได้เอง',
    allSolved: 'แก้โจทย์ครบทุกข้อแล้ว',
    source: 'เมื่อทบทวนเกม ตาที่พลาดทุกตาจะกลายเป็นโจทย์',
    repeat: 'แก้อีกครั้ง',
    deleteTitle: 'ลบโจทย์นี้หรือไม่',
  },
  repertoire: {
    youLeft: 'คลังการเปิดเกม ({{side}}): คุณออกนอกสายที่ {{move}} ในคลังมี {{moves}}',
    opponentLeft: 'คลังการเปิดเกม ({{side}}): คู่แข่งออกนอกสายที่ {{move}} ในคลังมี {{moves}}',
    ended: 'คลังการเปิดเกม ({{side}}): สายนี้จบก่อน {{move}}',
  },
  guard: {
    question: 'ต้องการเดินใหม่หรือไม่',
    takeBack: 'ขอเดินตานี้ใหม่',
    playOn: 'ยืนยันตานี้',
  },
} satisfies TranslationOf<typeof en>;
