import { Cpu, User } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Side } from '../api/generated';
import { connection } from '../api/socket';
import { playSound } from '../app/sounds';
import { PieceIcon } from '../board/pieces';
import { pieceOf } from '../game/fen';
import { formatTime } from '../game/format';
import { GAMES, opposite } from '../game/games';
import { isComputer } from '../game/players';
import { pathTo } from '../game/tree';
import { t } from '../i18n';
import { colorOf, pieceName, seatTitle } from '../i18n/words';
import { announce } from '../ui/notices';
import type { LiveGame } from './useLiveGame';

interface Props {
  live: LiveGame;
  side: Side;
  /** Nobody is thinking, whatever the server's clock says. */
  paused: boolean;
}

const LOW_TIME = 10_000;

export function PlayerBar({ live, side, paused }: Props): VNode {
  const { state } = live;
  const { game, turn, outcome } = state.position;
  const seat = state[side];
  const { name, detail } = seatTitle(game, side, seat, isComputer(state[opposite(side)].player));
  const Icon = isComputer(seat.player) ? Cpu : User;
  return (
    <div
      class={turn === side && !outcome ? 'player to-move' : 'player'}
      role="group"
      aria-label={t(`side.${colorOf(game, side)}`)}
    >
      <span class={`avatar ${colorOf(game, side)}`}>
        <Icon aria-hidden="true" />
      </span>
      <div class="player-about">
        <p>
          <b>{name}</b> {detail && <span>{detail}</span>}
        </p>
        <Captures live={live} side={side} />
      </div>
      <Times live={live} side={side} paused={paused} />
    </div>
  );
}

function Captures({ live, side }: Omit<Props, 'paused'>): VNode | null {
  const { game } = live.tree;
  const { roles } = GAMES[game];
  const taken = pathTo(live.node)
    .flatMap(({ captured }) => pieceOf(game, captured ?? '') ?? [])
    .filter((piece) => piece.side !== side)
    .sort((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role));
  if (taken.length === 0) return null;
  const pieces = taken.map((piece) => pieceName(game, piece)).join(', ');
  return (
    <div class={`captures ${game}`} role="img" aria-label={t('play.captured', { pieces })}>
      {taken.map((piece, index) => (
        <PieceIcon key={index} piece={piece} />
      ))}
    </div>
  );
}

/** Milliseconds since `since`, refreshed while `running`. */
function useElapsed(since: number, running: boolean): number {
  const [elapsed, setElapsed] = useState({ since, time: 0 });
  useEffect(() => {
    if (!running) return;
    const start = Math.max(since, performance.now() - 100);
    const timer = setInterval(() => setElapsed({ since, time: performance.now() - start }), 100);
    return () => clearInterval(timer);
  }, [since, running]);
  return elapsed.since === since ? elapsed.time : 0;
}

function Times({ live: { state, receivedAt }, side, paused }: Props): VNode {
  const seat = state[side];
  const running = state.running === side && !paused && connection.value === 'open';
  const elapsed = useElapsed(receivedAt, running);
  const spent = seat.spent + elapsed;
  const remaining = seat.remaining === null ? null : seat.remaining - elapsed;
  const low = remaining !== null && remaining < LOW_TIME;

  const hurry = low && running && seat.player?.type === 'human';
  useEffect(() => {
    if (!hurry || seat.remaining === null || seat.remaining < LOW_TIME) return;
    playSound('lowTime');
    announce(t('play.lowTime'));
  }, [hurry]);

  return (
    <div class="times">
      <span class="spent" role="timer" aria-label={t('play.thinkingTime')} title={t('play.thinkingTime')}>
        {formatTime(spent, spent < 60_000)}
      </span>
      {remaining !== null && (
        <span class={low ? 'clock low' : 'clock'} role="timer" aria-label={t('setup.clock')}>
          {formatTime(remaining, low)}
        </span>
      )}
    </div>
  );
}
