import { TrendingDown, TrendingUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { api } from '../../api/http';
import { navigate, pageUrl } from '../../app/router';
import { SIDES } from '../../game/games';
import { t } from '../../i18n';
import { Afterwards } from '../../live/Afterwards';
import { timeControlOf } from '../../live/choices';
import type { LiveGame } from '../../live/useLiveGame';
import { Button } from '../../ui/Button';
import { useLoaded } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { chosenPlayers, clock, opponent, seating } from './start';

/** A finished game's buttons, with one for another level if the visitor's results call for it. */
export function NextLevel({ live }: { live: LiveGame }): VNode | null {
  const { state } = live;
  const { game, chess960 } = state.position;
  const [played] = SIDES.map((side) => state[side].player).flatMap((player) =>
    player?.type === 'engine' ? (player.level ?? []) : [],
  );
  const levels = useLoaded(() => api.levels(game), []);
  // The buttons come together, or a late one would move the others from under the pointer.
  if (played && !levels.value && !levels.error) return null;
  const level = levels.value?.suggested;
  if (!played || !level || level === played) return <Afterwards live={live} />;

  const start = async (): Promise<void> => {
    opponent.value = { ...opponent.value, engine: '', limit: 'level', level };
    seating.value = { ...seating.value, against: 'engine' };
    const time_control = timeControlOf(clock.value);
    const { id } = await api.createGame({ position: { game, chess960 }, ...chosenPlayers(), time_control });
    navigate(pageUrl('/play', { game, id }));
  };
  return (
    <Afterwards live={live}>
      <Button
        icon={level > played ? TrendingUp : TrendingDown}
        label={t('level.try', { level })}
        onClick={() => void start().catch(report)}
      />
    </Afterwards>
  );
}
