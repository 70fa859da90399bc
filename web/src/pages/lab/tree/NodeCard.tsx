import { GitFork, ScanSearch } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameName } from '../../../api/generated';
import { pageUrl } from '../../../app/router';
import { MiniBoard, onSquare } from '../../../board/pieces';
import { cellOf, endsOf } from '../../../game/squares';
import { GAMES } from '../../../game/games';
import { t } from '../../../i18n';
import { Button, IconButton } from '../../../ui/Button';
import { report } from '../../../ui/notices';
import type { LabPosition } from '../position';
import { text } from '../texts';
import { boundOf, type Branch, lineTo, stateAt } from './replay';
import { nameOf, valueAfter } from './sentences';

interface Props {
  start: LabPosition;
  branch: Branch;
  /** The step on show. */
  index: number;
  /** The tree is about to be replaced, and may be of another position. */
  stale: boolean;
}

/** A node's board. A skipped move was never played, so it is an arrow on its parent's. */
export function NodeCard({ start, branch, index, stale }: Props): VNode {
  const { game, chess960 } = start.position;
  const line = lineTo(branch).slice(1);
  const moves = line.map(({ move }) => move);
  const fen = (branch.node ?? branch.parent?.node)?.fen ?? start.position.fen;
  const { status, step } = stateAt(branch, index);
  const value = valueAfter(step);
  const bound = status === 'done' && boundOf(branch) !== 'exact';

  return (
    <div class="card node-card">
      <div role="img" aria-label={`${t('board.name')}: ${fen}`}>
        <MiniBoard game={game} fen={fen}>
          {branch.node &&
            branch.move &&
            endsOf(branch.move).map((square) => (
              <span key={square} class="moved" style={onSquare(game, square, 'white')} />
            ))}
          {!branch.node && <MoveArrow game={game} move={branch.move} />}
        </MiniBoard>
      </div>
      <p class="node-line">
        <b>{line.map(nameOf).join(' › ') || nameOf(branch)}</b>
        <span class="aside">
          {[text(`status.${status}`), value, bound && text('tree.bound')].filter(Boolean).join(' · ')}
        </span>
      </p>
      <div class="button-row">
        <Button
          icon={GitFork}
          label={text('tree.fromHere')}
          disabled={stale || moves.length === 0}
          onClick={() => void start.play(moves).catch(report)}
        />
        <IconButton
          icon={ScanSearch}
          label={t('nav.analyse')}
          href={pageUrl('/analyse', { game, chess960, fen: start.position.fen, moves: moves.join(' ') })}
        />
      </div>
    </div>
  );
}

function MoveArrow({ game, move }: { game: GameName; move: string }): VNode {
  const { files, ranks } = GAMES[game];
  const [from, to] = endsOf(move);
  const [start, end] = [cellOf(game, from, 'white'), cellOf(game, to, 'white')];
  const [across, down] = [end.column - start.column, end.row - start.row];
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  return (
    <svg class="skipped-move" viewBox={`0 0 ${files} ${ranks}`}>
      <path
        transform={`translate(${start.column + 0.5} ${start.row + 0.5}) rotate(${degrees})`}
        d={`M0 -.1H${Math.hypot(across, down) - 0.45}v-.2l.45 .3l-.45 .3v-.2H0z`}
      />
    </svg>
  );
}
