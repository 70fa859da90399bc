import type { TargetedPointerEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameName, ReviewedMove } from '../../api/generated';
import { tc } from '../../coach/texts';
import { moveName, type TreeNode } from '../../game/tree';
import { t } from '../../i18n';
import { formatPercent, sideName } from '../../i18n/words';

interface Props {
  game: GameName;
  /** The start position and every move of the game. */
  line: readonly TreeNode[];
  /** White's chances before the first move. */
  start?: number;
  moves: readonly ReviewedMove[];
  ply: number;
  onSeek: (ply: number) => void;
}

/** White's winning chances through the game, with a dot at each mistake. The page's arrow keys move along it. */
export function ChancesGraph({ game, line, start = 50, moves, ply, onSeek }: Props): VNode {
  const [hovered, setHovered] = useState<number | null>(null);
  const plies = line.length - 1;
  const width = Math.max(1, plies);
  const chances = [start, ...moves.map((move) => move.chances)];
  const curve = chances.map((value, index) => `${index} ${(100 - value).toFixed(1)}`).join('L');
  const left = (index: number): string => `${(100 * index) / width}%`;

  function describe(index: number): string {
    const [node, value] = [line[index], chances[index]];
    const name = node?.parent ? moveName(node) : t('moves.start');
    return value === undefined ? name : `${name} · ${sideName(game, 'white')} ${formatPercent(value)}`;
  }

  function point({ buttons, clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): void {
    const box = currentTarget.getBoundingClientRect();
    const index = Math.max(0, Math.min(plies, Math.round(((clientX - box.left) / box.width) * width)));
    setHovered(index);
    if (buttons === 1) onSeek(index);
  }

  return (
    <div class="chances">
      <p aria-hidden="true">
        {tc('review.chances')} <span>{describe(hovered ?? ply)}</span>
      </p>
      <div
        role="slider"
        tabIndex={0}
        aria-label={tc('review.chances')}
        aria-valuemin={0}
        aria-valuemax={plies}
        aria-valuenow={ply}
        aria-valuetext={describe(ply)}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setHovered(null)}
      >
        <svg viewBox={`0 0 ${width} 100`} preserveAspectRatio="none" aria-hidden="true">
          <rect class="black-share" width={moves.length} height={100} />
          <path class="white-share" d={`M${curve}V100H0Z`} />
          <path class="even" d={`M0 50H${width}`} />
        </svg>
        {hovered !== null && <i class="cursor hovered" style={{ left: left(hovered) }} />}
        <i class="cursor" style={{ left: left(ply) }} />
        {moves.map(
          ({ judgement, explanation, chances }, index) =>
            explanation && (
              <i
                key={index}
                class={`spot ${judgement ?? 'giveaway'}`}
                style={{ left: left(index + 1), top: `${100 - chances}%` }}
              />
            ),
        )}
      </div>
    </div>
  );
}
