import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { GameName } from '../api/generated';
import { serverInfo } from '../api/socket';
import { t } from '../i18n';
import { formatSeconds } from '../i18n/words';
import { Segmented, Select, Slider } from '../ui/fields';
import { DEPTHS, type EngineChoice, limitOf, limitsOf, MOVETIMES } from './choices';
import { LevelField } from './LevelField';

interface Props {
  game: GameName;
  choice: Signal<EngineChoice>;
  clocked: boolean;
  /** The engine will play against the visitor. */
  opponent?: boolean;
}

export function EngineFields({ game, choice, clocked, opponent }: Props): VNode {
  const { engine, level, depth, movetime } = choice.value;
  const limit = limitOf(choice.value, clocked);
  const { engines = [], max_movetime = Infinity } = serverInfo.value ?? {};
  const change = (changes: Partial<EngineChoice>): void => void (choice.value = { ...choice.value, ...changes });
  return (
    <>
      {engines.length > 0 && (
        <Select
          label={t('engine.name')}
          value={engines.includes(engine) ? engine : ''}
          options={['', ...engines]}
          name={(name) => name || 'Riverrook'}
          onChange={(engine) => change({ engine })}
        />
      )}
      <div class="field-pair">
        <Segmented
          label={t('setup.strength')}
          value={limit}
          options={limitsOf(choice.value, clocked)}
          name={(option) => t(`setup.${option}`)}
          onChange={(limit) => change({ limit })}
        />
        {limit === 'depth' && (
          <Slider
            label={t('setup.plies')}
            value={depth}
            options={DEPTHS}
            name={String}
            onChange={(depth) => change({ depth })}
          />
        )}
        {limit === 'movetime' && (
          <Slider
            label={t('setup.timePerMove')}
            value={Math.min(movetime, max_movetime)}
            options={MOVETIMES.filter((time) => time <= max_movetime)}
            name={formatSeconds}
            onChange={(movetime) => change({ movetime })}
          />
        )}
      </div>
      {limit === 'level' && (
        <LevelField game={game} suggest={opponent} value={level} onChange={(level) => change({ level })} />
      )}
    </>
  );
}
