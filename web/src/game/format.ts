import type { GameResult, Score } from '../api/generated';

/** `4:07` or `1:04:07`; with `tenths`, `0:07.3`. */
export function formatTime(milliseconds: number, tenths = false): string {
  const time = Math.max(0, milliseconds);
  const seconds = Math.floor(time / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (value: number): string => String(value % 60).padStart(2, '0');
  const head = minutes < 60 ? String(minutes) : `${Math.floor(minutes / 60)}:${pad(minutes)}`;
  return `${head}:${pad(seconds)}${tenths ? `.${Math.floor(time / 100) % 10}` : ''}`;
}

/** `+0.35` in pawns, or `#−3` for a mate by Black in three. */
export function formatScore(score: Score): string {
  if ('mate' in score) return score.mate === 0 ? '#' : `#${score.mate}`.replace('-', '−');
  const sign = score.cp > 0 ? '+' : score.cp < 0 ? '−' : '';
  return sign + (Math.abs(score.cp) / 100).toFixed(2);
}

/** A score squeezed into -1 (Black wins) to 1 (White wins), for bars and graphs. */
export function advantage(score: Score): number {
  if ('cp' in score) return Math.tanh(score.cp / 550);
  return score.mate > 0 || score.winner === 'white' ? 1 : -1;
}

export function formatResult(result: GameResult): string {
  return result.replaceAll('1/2', '½').replace('-', '–');
}
