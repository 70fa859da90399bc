// Thai. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  record: {
    title: 'ชื่อเรื่อง',
    event: 'รายการแข่งขัน',
    date: 'วันที่',
    collection: 'คอลเลกชัน',
    noCollection: 'ไม่มี',
    tagName: 'แท็ก',
    tagValue: 'ค่า',
    addTag: 'เพิ่มแท็ก',
    badName: 'ชื่อแท็กต้องเป็นอักษรละติน ตัวเลข และ _',
    takenName: 'ชื่อ {{name}} ถูกใช้แล้ว',
    done: 'เสร็จ',
    tagsChanged: 'แก้ข้อมูลเกมแล้ว',
  },
  saving: {
    stale: 'เกมนี้ถูกแก้ไขจากที่อื่น',
    staleText: 'ยังไม่ได้บันทึกอะไร บันทึกฉบับของคุณเป็นสำเนา หรือโหลดฉบับในคลังเกมและเก็บฉบับของคุณไว้เป็นการวิเคราะห์ที่ยังไม่ได้บันทึก',
    gone: 'เกมนี้ไม่อยู่ในคลังเกมแล้ว',
    copy: 'บันทึกเป็นสำเนา',
    reload: 'โหลดใหม่',
    review: 'บันทึกการเปลี่ยนแปลงหรือไม่',
    reviewText: 'การทบทวนใช้เกมตามที่บันทึกไว้ในคลังเกม',
    reviewSaved: 'ไม่บันทึก',
  },
  versions: {
    none: 'เกมนี้ยังไม่เคยถูกบันทึกทับ',
    about: 'เมื่อกู้คืนเวอร์ชันใด เวอร์ชันปัจจุบันจะมาอยู่ในรายการนี้',
    name: 'เวอร์ชัน {{number}}',
    restore: 'กู้คืน',
    restored: 'กู้คืนเวอร์ชัน {{number}} แล้ว',
  },
  explorer: {
    whole: 'ทั้งคลังเกม',
    choose: 'เลือกเกม',
    apply: 'ใช้',
    side: 'เล่นเป็นฝ่าย',
    text: 'ชื่อเรื่อง ผู้เล่น หรือรายการ',
    results: 'ผล',
    total: 'รวม',
    none: 'ไม่มีเกมที่มาถึงตำแหน่งนี้',
    lostCollection: 'คอลเลกชันที่เลือกไม่มีอยู่แล้ว',
    all: 'แสดงในคลังเกม',
  },
} satisfies TranslationOf<typeof en>;
