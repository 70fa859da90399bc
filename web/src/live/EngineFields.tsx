import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { serverInfo } from '../api/socket';
import { t } from '../i18n';
import { formatSeconds } from '../i18n/words';
import { Segmented, Select, Slider } from '../ui/fields';
import { DEPTHS, type EngineChoice, LIMITS, MOVETIMES } from './choices';

export function EngineFields({ choice, clocked }: { choice: Signal<EngineChoice>; clocked: boolean }): VNode {
  const { engine, depth, movetime } = choice.value;
  const limit = choice.value.limit === 'clock' && !clocked ? 'movetime' : choice.value.limit;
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
          options={LIMITS.filter((option) => clocked || option !== 'clock')}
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
    </>
  );
}
