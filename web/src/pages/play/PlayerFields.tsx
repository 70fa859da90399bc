import type { VNode } from 'preact';
import type { GameName } from '../../api/generated';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { EngineFields } from '../../live/EngineFields';
import { Segmented } from '../../ui/fields';
import { clock, opponent, OPPONENTS, seating, SIDE_CHOICES } from './start';

export function PlayerFields({ game }: { game: GameName }): VNode {
  const { against, side } = seating.value;
  return (
    <>
      <div class="field-pair">
        <Segmented
          label={t('setup.opponent')}
          value={against}
          options={OPPONENTS}
          name={(option) => t(`setup.${option}`)}
          onChange={(against) => (seating.value = { against, side })}
        />
        {against === 'engine' && (
          <Segmented
            label={t('setup.side')}
            value={side}
            options={SIDE_CHOICES}
            name={(option) => (option === 'random' ? t('setup.random') : sideName(game, option))}
            onChange={(side) => (seating.value = { against, side })}
          />
        )}
      </div>
      {against === 'engine' && <EngineFields opponent game={game} choice={opponent} clocked={clock.value.on} />}
    </>
  );
}
