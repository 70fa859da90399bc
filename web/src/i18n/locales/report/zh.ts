// Simplified Chinese. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  report: {
    names: '最常见的姓名',
    playedHere: '我与引擎的对局',
    narrowed: '只统计符合搜索条件的对局。',
    showSearch: '查看搜索',
    choose: '选择一位棋手，查看其长处与不足。对局可在棋谱库中导入。',
    review: '复盘对局（{{number}}）',
    stop: '停止',
    save: '保存为 HTML',
    nothingToPractise: '这些习题已被删除。',
  },
} satisfies TranslationOf<typeof en>;
