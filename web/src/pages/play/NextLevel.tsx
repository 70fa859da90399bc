import { TrendingDown, TrendingUp } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameState } from '../../api/generated';
import { api } from '../../api/http';
import { navigate, pageUrl } from '../../app/router';
import { SIDES } from '../../game/games';
import { t } from '../../i18n';
import { timeControlOf } from '../../live/choices';
import { Button } from '../../ui/Button';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { chosenPlayers, clock, opponent, seating } from './start';

/** After a game against a level, offers another level if the visitor's results call for it. */
export function NextLevel({ state }: { state: GameState }): VNode | null {
  const { game, chess960 } = state.position;
  const [played] = SIDES.map((side) => state[side].player).flatMap((player) =>
    player?.type === 'engine' ? (player.level ?? []) : [],
  );
  const level = useLoaded(() => api.levels(game), []).value?.suggested;
  if (!played || !level || level === played) return null;

  const start = async (): Promise<void> => {
    opponent.value = { ...opponent.value, engine: '', limit: 'level', level };
    seating.value = { ...seating.value, against: 'engine' };
    const time_control = timeControlOf(clock.value);
    const { id } = await api.createGame({ position: { game, chess960 }, ...chosenPlayers(), time_control });
    navigate(pageUrl('/play', { game, id }));
  };
  return (
    <Button
      icon={level > played ? TrendingUp : TrendingDown}
      label={t('level.try', { level })}
      onClick={() => void start().catch(report)}
    />
  );
}
