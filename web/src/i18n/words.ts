/** Puts the server's answers into the reader's language. */

import type { ErrorCode, Failure, Fault, FenError, GameName, Opening, Outcome, Seat, Side } from '../api/generated';
import { ApiError } from '../api/http';
import { pieceOf, readPlacement } from '../game/fen';
import { GAMES, type Piece } from '../game/games';
import { type Computer, isComputer } from '../game/players';
import { endsOf, NULL_MOVE } from '../game/squares';
import type { TreeNode } from '../game/tree';
import { formatNumber, shownLanguage, t, textForCode, type TextKey } from '.';
import type { Language } from './languages';

/** The server's English message says more about these than a translation can. */
const DETAILED: ErrorCode[] = [
  'bad-request',
  'bad-record',
  'forbidden',
  'too-large',
  'too-many-games',
  'engine-failed',
  'storage-limit',
  'storage',
  'internal',
];

export function colorOf(game: GameName, side: Side): 'white' | 'red' | 'black' {
  return side === 'white' ? GAMES[game].firstColor : side;
}

export function sideName(game: GameName, side: Side): string {
  return t(`side.${colorOf(game, side)}`);
}

export function pieceName(game: GameName, { side, role }: Piece): string {
  const context = colorOf(game, side);
  return t(`piece.${context}`, { role: t(`${game}Role.${role}` as TextKey, { context }) });
}

export function openingName({ name, chinese, vietnamese }: Opening): string {
  const translated: Partial<Record<Language, string | null>> = { zh: chinese, vi: vietnamese };
  return translated[shownLanguage.value] ?? name;
}

export function outcomeTitle(game: GameName, { result }: Outcome): string {
  if (result === '1-0') return t(`wins.${colorOf(game, 'white')}`);
  return result === '0-1' ? t('wins.black') : t('play.drawn');
}

export function outcomeReason(game: GameName, { result, reason }: Outcome): string {
  // Some languages must say who resigned or broke a rule, or it would seem to be the winner.
  const loser = sideName(game, result === '1-0' ? 'black' : 'white');
  return textForCode('reason', reason, { loser }) ?? reason;
}

function limitText(player: Computer): string | undefined {
  if (player.type === 'engine' && player.level) return t('level.name', { level: player.level });
  if (player.depth) return t('engine.depth', { depth: player.depth });
  return player.movetime ? t('setup.perMove', { time: formatSeconds(player.movetime) }) : undefined;
}

/** A computer player's name, and what limits it. */
export function playerTitle(player: Computer): { name: string; detail?: string } {
  const limit = limitText(player);
  if (player.type === 'engine') return { name: player.engine ?? 'Riverrook', detail: limit };
  const { algorithm, tables, eval: evaluation = 'tables' } = player;
  const details = [algorithm !== 'random' && t(`evaluation.${tables ? 'own' : evaluation}`), limit];
  return { name: t(`algorithm.${algorithm}`), detail: details.filter(Boolean).join(' · ') };
}

export function seatTitle(game: GameName, side: Side, seat: Seat, alone: boolean): { name: string; detail?: string } {
  if (isComputer(seat.player)) return playerTitle(seat.player);
  return { name: seat.name || (alone ? t('play.you') : sideName(game, side)) };
}

export function formatSeconds(milliseconds: number): string {
  return formatNumber(milliseconds / 1000, { style: 'unit', unit: 'second', unitDisplay: 'short' });
}

export function formatPercent(percent: number): string {
  return formatNumber(percent / 100, { style: 'percent' });
}

/** A move in full words, for a screen reader. */
export function spokenMove(game: GameName, node: TreeNode): string {
  if (!node.parent) return t('moves.start');
  const before = readPlacement(game, node.parent.fen);
  const [from, to] = endsOf(node.move);
  const mover = before.get(from);
  if (!mover || node.move === NULL_MOVE) return node.text;

  const captured = pieceOf(game, node.captured ?? '');
  const promoted = pieceOf(game, node.move.slice(4));
  const piece = pieceName(game, mover);
  return [
    node.castling
      ? t(node.castling === 'kingside' ? 'speech.castlesShort' : 'speech.castlesLong', { piece })
      : t('speech.move', { piece, from, to }),
    captured && t('speech.takes', { piece: pieceName(game, captured) }),
    promoted && t('speech.promotes', { piece: pieceName(game, { ...promoted, side: mover.side }) }),
    node.check && t('play.check'),
  ]
    .filter(Boolean)
    .join(', ');
}

function syntaxText({ part, ...values }: FenError): string | undefined {
  return textForCode('fen', part, values);
}

export function faultText(game: GameName, { code, message, side, piece, square, syntax }: Fault): string {
  const text = textForCode('fault', code, { context: game });
  if (!text || shownLanguage.value === 'en') return message.charAt(0).toUpperCase() + message.slice(1);
  const culprit = pieceOf(game, piece ?? '');
  const who = culprit ? pieceName(game, culprit) : side && sideName(game, side);
  const where = syntax ? syntaxText(syntax) : [who, square].filter(Boolean).join(', ');
  return where ? `${text} (${where})` : text;
}

export function failureText({ code, error, faults, candidates }: Failure, game: GameName): string {
  const text = textForCode('error', code);
  if (!text) return error;
  if (faults?.length) return `${text} ${faults.map((fault) => faultText(game, fault)).join('; ')}`;
  if (candidates?.length) return `${text} ${t('moves.candidates', { moves: candidates.join(', ') })}`;
  return DETAILED.includes(code) || code === 'bad-position' ? `${text} (${error})` : text;
}

export function errorText(error: unknown, game: GameName): string {
  if (error instanceof ApiError) return error.failure ? failureText(error.failure, game) : t('app.unreachable');
  return error instanceof Error ? error.message : String(error);
}
