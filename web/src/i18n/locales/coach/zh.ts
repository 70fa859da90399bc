// Simplified Chinese. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  grade: {
    best: '{{move}} 是最佳着法',
    inaccuracy: '{{move}} 是缓着',
    mistake: '{{move}} 是错着',
    blunder: '{{move}} 是败着',
    giveaway: '{{move}} 白丢一子',
  },
  count: {
    inaccuracy: '缓着',
    mistake: '错着',
    blunder: '败着',
  },
  line: {
    refutation: '对方应着',
    better: '更好',
    solution: '答案',
    play: '在棋盘上演示',
  },
  review: {
    summary: '总结',
    accuracy: '准确率',
    chances: '胜率',
    running: '正在复盘… {{share}}',
    stopped: '已停在 {{share}}',
    stop: '停止',
    goOn: '继续',
    done: '复盘完成。',
    introduction: '可以逐步回看，也可以逐个查看失误，了解问题所在。',
    noMoves: '本局没有可复盘的着法。',
    notYet: '这步棋尚未分析。',
    alternative: '几乎没有损失。引擎的首选是 {{move}}。',
    nextMistake: '下一个失误',
    backToGame: '回到实战',
    retry: '重试',
    practise: '练习',
    report: '报告',
    chooseGame: '请从棋谱库中选择要复盘的对局。',
    retryAll: '重试失误',
  },
  practice: {
    title: '从失误中学习',
    back: '返回复盘',
    done: '已纠正 {{solved}} 个失误，共 {{total}} 个。',
  },
  exercise: {
    task: '实战走了 {{move}}。请找出更好的着法。',
    right: '{{move}} 正确',
    wrong: '{{move}} 不对',
    betterExists: '还有更好的着法。',
    unaided: '一次答对，没有用提示。',
    over: '这个局面不能再走棋了。',
    solved: '已解出',
    skip: '跳过',
    next: '下一题',
  },
  puzzles: {
    left: '待解 {{number}} 题',
    solved: '已解 {{number}} 题',
    comesBack: '这道题会再次出现，直到你独立解出。',
    allSolved: '所有习题都已解出。',
    source: '复盘之后，每个失误都会成为习题。',
    repeat: '再做一遍',
    deleteTitle: '删除这道题吗？',
  },
  repertoire: {
    youLeft: '开局体系（{{side}}）：你在 {{move}} 脱谱，谱着是 {{moves}}。',
    opponentLeft: '开局体系（{{side}}）：对手在 {{move}} 脱谱，谱着是 {{moves}}。',
    ended: '开局体系（{{side}}）：这路变化在 {{move}} 之前结束。',
  },
  guard: {
    question: '要悔棋吗？',
    takeBack: '悔这步棋',
    playOn: '就这样走',
  },
} satisfies TranslationOf<typeof en>;
