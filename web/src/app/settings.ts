import { computed } from '@preact/signals';
import type { GameName, Notation } from '../api/generated';
import { GAMES } from '../game/games';
import { type Language, LANGUAGE_CODES, preferredLanguage } from '../i18n/languages';
import { stored } from './stored';

/** The first of each is the default. */
export const CHOICES = {
  language: ['auto', ...LANGUAGE_CODES],
  theme: ['auto', 'light', 'dark'],
  board: ['wood', 'river'],
  pieces: ['characters', 'pictures'],
  chessNotation: ['auto', ...GAMES.chess.notations],
  xiangqiNotation: ['auto', ...GAMES.xiangqi.notations],
} as const;

export const LINE_COUNTS = [1, 2, 3, 4, 5];

type Settings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] } & {
  sound: boolean;
  guard: boolean;
  engine: boolean;
  lines: number;
  /** The engine that analyses, where the server has it. */
  adviser: string;
};

export const settings = stored<Settings>(
  'settings',
  {
    language: 'auto',
    theme: 'auto',
    board: 'wood',
    pieces: 'characters',
    chessNotation: 'auto',
    xiangqiNotation: 'auto',
    sound: true,
    guard: false,
    engine: true,
    lines: 3,
    adviser: '',
  },
  { ...CHOICES, lines: LINE_COUNTS },
);

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
}

export const language = computed(() => {
  const chosen = settings.value.language;
  return chosen === 'auto' ? preferredLanguage(navigator.languages) : chosen;
});

/** Unless one is chosen, moves are written as is usual in the reader's language, where the game can be. */
export function notationOf(game: GameName): Notation {
  const chosen = settings.value[`${game}Notation`];
  if (chosen !== 'auto') return chosen;
  const chinese = /^zh-(Hant|TW|HK|MO)/i.test(navigator.language) ? 'chinese-traditional' : 'chinese';
  const usual: Partial<Record<Language, Notation>> = { vi: 'vietnamese', zh: chinese };
  const { notations } = GAMES[game];
  return notations.find((notation) => notation === usual[language.value]) ?? notations[0];
}
