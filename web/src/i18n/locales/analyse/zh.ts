// Simplified Chinese. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  record: {
    title: '标题',
    event: '赛事',
    date: '日期',
    collection: '棋谱集',
    noCollection: '无',
    tagName: '标签',
    tagValue: '内容',
    addTag: '添加标签',
    badName: '标签名须由拉丁字母、数字和 _ 组成。',
    takenName: '名称 {{name}} 已被使用。',
    done: '完成',
    tagsChanged: '已修改棋谱信息',
  },
  saving: {
    stale: '此局已在别处被修改',
    staleText: '尚未保存。可以把你的版本另存为副本，或载入棋谱库中的版本，你的版本将留作未保存的分析。',
    gone: '此局已不在棋谱库中',
    copy: '另存为副本',
    reload: '重新载入',
    review: '保存修改吗？',
    reviewText: '复盘针对的是棋谱库中保存的版本。',
    reviewSaved: '不保存',
  },
  versions: {
    none: '此局还没有历史版本。',
    about: '恢复某个版本后，当前版本会加入此列表。',
    name: '版本 {{number}}',
    restore: '恢复',
    restored: '已恢复版本 {{number}}',
  },
  explorer: {
    whole: '整个棋谱库',
    choose: '筛选棋谱',
    apply: '应用',
    side: '执子',
    text: '标题、棋手或赛事',
    results: '胜负',
    total: '合计',
    none: '没有棋谱走到此局面。',
    lostCollection: '所选棋谱集已不存在。',
    all: '在棋谱库中查看',
  },
} satisfies TranslationOf<typeof en>;
