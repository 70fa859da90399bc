import type { TargetedPointerEvent, VNode } from 'preact';
import type { Score, Side } from '../../api/generated';
import { advantage, formatScore } from '../../game/format';
import { SIDES } from '../../game/games';
import { lineFrom } from '../../game/tree';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import type { LiveGame } from '../../live/useLiveGame';

/** The graph is this many plies wide until the game outgrows it. */
const FEWEST_PLIES = 30;
const GUIDES = [300, 0, -300];

/** Height from the top, in percent. Mates touch the edges. */
const heightOf = (score: Score): number => 50 - 46 * advantage(score);

/** What each engine thought of the game after each of its moves. */
export function ScoreGraph({ live: { state, tree, node, view } }: { live: LiveGame }): VNode {
  const line = lineFrom(tree.root);
  const width = Math.max(FEWEST_PLIES, line.length);
  const shown = line.indexOf(node);
  const scoresOf = (side: Side): { ply: number; score: Score }[] =>
    state.reports.flatMap(({ score }, index) => {
      const mover = (tree.root.ply + index) % 2 === 0 ? 'white' : 'black';
      return score && mover === side ? [{ ply: index + 1, score }] : [];
    });

  function seek({ buttons, clientX, currentTarget }: TargetedPointerEvent<SVGSVGElement>): void {
    const box = currentTarget.getBoundingClientRect();
    const target = line[Math.min(line.length - 1, Math.round(((clientX - box.left) / box.width) * width))];
    if (buttons === 1 && target) view(target);
  }

  return (
    <figure class="score-graph">
      <figcaption>
        {SIDES.map((side) => {
          const latest = scoresOf(side).findLast(({ ply }) => ply <= shown);
          return (
            <span key={side} class={`series-${side}`}>
              {sideName(tree.game, side)} <b>{latest ? formatScore(latest.score) : '–'}</b>
            </span>
          );
        })}
      </figcaption>
      <div class="plot">
        <svg
          viewBox={`0 0 ${width} 100`}
          preserveAspectRatio="none"
          role="img"
          aria-label={t('watch.graph')}
          onPointerDown={seek}
          onPointerMove={seek}
        >
          {GUIDES.map((cp) => (
            <path key={cp} class={cp === 0 ? 'guide level' : 'guide'} d={`M0 ${heightOf({ cp })}H${width}`} />
          ))}
          {shown > 0 && <path class="guide level" d={`M${shown} 0V100`} />}
          {SIDES.map((side) => (
            <polyline
              key={side}
              class={`series-${side}`}
              points={scoresOf(side)
                .map(({ ply, score }) => `${ply},${heightOf(score).toFixed(1)}`)
                .join(' ')}
            />
          ))}
        </svg>
        {GUIDES.map((cp) => (
          <span key={cp} aria-hidden="true" style={{ top: `${heightOf({ cp })}%` }}>
            {formatScore({ cp }).replace('.00', '')}
          </span>
        ))}
      </div>
    </figure>
  );
}
