import type { VNode } from 'preact';
import type { GameState, Judgement, Side } from '../../api/generated';
import { Badge, JUDGEMENTS } from '../../coach/grades';
import { tc } from '../../coach/texts';
import { opposite, SIDES } from '../../game/games';
import { isComputer } from '../../game/players';
import { colorOf, formatPercent, seatTitle, sideName } from '../../i18n/words';
import { REPEATABLE } from '../../ui/doubleClicks';
import { pliesWhere } from './mistakes';
import type { GrowingReview } from './useReview';

interface Props {
  state: GameState;
  growing: GrowingReview;
  /** Asks for the next of these moves to be shown. */
  onVisit: (plies: number[]) => void;
}

/** Each side's accuracy, and how often it erred. */
export function Summary({ state, growing: { review, moves }, onVisit }: Props): VNode {
  const { game } = state.position;

  function name(side: Side): VNode {
    const { name, detail } = seatTitle(game, side, state[side], isComputer(state[opposite(side)].player));
    const { player } = state[side];
    return (
      <th key={side} scope="col" title={[name, detail].join(' ').trim()}>
        <span class={`dot ${colorOf(game, side)}`} /> {player?.type === 'engine' && player.level ? detail : name}
      </th>
    );
  }

  function count(side: Side, judgement: Judgement): VNode {
    const plies = pliesWhere(moves, (move) => move.side === side && move.judgement === judgement);
    const label = `${tc(`count.${judgement}`)}, ${sideName(game, side)}: ${plies.length}`;
    return (
      <td key={side}>
        {plies.length === 0 ? (
          0
        ) : (
          <button {...REPEATABLE} aria-label={label} onClick={() => onVisit(plies)}>
            {plies.length}
          </button>
        )}
      </td>
    );
  }

  return (
    <table class="summary" aria-label={tc('review.summary')}>
      <thead>
        <tr>
          <td />
          {SIDES.map(name)}
        </tr>
      </thead>
      <tbody>
        <tr class="accuracy">
          <th scope="row">{tc('review.accuracy')}</th>
          {SIDES.map((side) => {
            const accuracy = review?.accuracy[side];
            return <td key={side}>{accuracy == null ? '–' : formatPercent(accuracy)}</td>;
          })}
        </tr>
        {JUDGEMENTS.map((judgement) => (
          <tr key={judgement} class={judgement}>
            <th scope="row">
              <Badge grade={judgement} /> {tc(`count.${judgement}`)}
            </th>
            {SIDES.map((side) => count(side, judgement))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
