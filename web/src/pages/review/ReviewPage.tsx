import '../../styles/review.css';

import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { GameState } from '../../api/generated';
import { api } from '../../api/http';
import { pageUrl, shownGame, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { tc } from '../../coach/texts';
import { GAME_NAMES, GAMES } from '../../game/games';
import { treeOfPosition } from '../../game/tree';
import { t } from '../../i18n';
import { errorText } from '../../i18n/words';
import { Button } from '../../ui/Button';
import { useLoaded } from '../../ui/hooks';
import { Problem } from '../../ui/Problem';
import { learnerOf } from './mistakes';
import { Overview } from './Overview';
import { Practice } from './Practice';
import { useReview } from './useReview';

/** Which notation applies is known only once the game is. */
async function openGame(params: URLSearchParams): Promise<GameState> {
  if (!params.has('id')) throw new Error(tc('review.chooseGame'));
  const state = await api.game(Number(params.get('id')));
  const { game } = state.position;
  return notationOf(game) === GAMES[game].notations[0] ? state : api.game(state.id, notationOf(game));
}

export function ReviewPage({ visit: { params } }: { visit: Visit }): VNode | null {
  const { value, error } = useLoaded(() => openGame(params), GAME_NAMES.map(notationOf));
  if (value) return <Reviewed state={value} params={params} />;
  return error ? (
    <Problem>
      <p role="alert">{errorText(error, shownGame.value)}</p>
      <Button label={t('nav.library')} look="primary" href={pageUrl('/library')} />
    </Problem>
  ) : null;
}

function Reviewed({ state, params }: { state: GameState; params: URLSearchParams }): VNode | null {
  const growing = useReview(state);
  const tree = useMemo(() => treeOfPosition(state.position), [state]);
  useLayoutEffect(() => void (shownGame.value = tree.game), []);

  const retry = Number(params.get('retry'));
  if (retry && !growing.review && !growing.error) return null;
  return growing.moves[retry - 1]?.explanation ? (
    <Practice
      state={state}
      tree={tree}
      moves={growing.moves}
      learner={learnerOf(state, growing.review)}
      first={retry}
    />
  ) : (
    <Overview state={state} tree={tree} growing={growing} params={params} />
  );
}
