import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { GameName } from '../api/generated';
import { serverInfo } from '../api/socket';
import { lazy } from '../app/lazy';
import { t } from '../i18n';
import { formatSeconds } from '../i18n/words';
import { Segmented, Select, Slider } from '../ui/fields';
import { DEPTHS, type EngineChoice, limitOf, limitsOf, MOVETIMES, TEXTBOOK } from './choices';
import { LevelField } from './LevelField';

const TextbookFields = lazy(async () => (await import('../pages/lab/TextbookFields')).TextbookFields);

interface Props {
  game: GameName;
  choice: Signal<EngineChoice>;
  clocked: boolean;
  /** The engine will play against the visitor. */
  opponent?: boolean;
  /** The outside engines to choose from. The default is all of the server's. */
  offered?: string[];
}

export function EngineFields(props: Props): VNode {
  const { choice, offered = serverInfo.value?.engines ?? [] } = props;
  const { engine } = choice.value;
  const engines = ['', ...offered, TEXTBOOK];
  const change = (changes: Partial<EngineChoice>): void => void (choice.value = { ...choice.value, ...changes });
  return (
    <>
      <Select
        label={t('engine.name')}
        value={engines.includes(engine) ? engine : ''}
        options={engines}
        name={(name) => (name === TEXTBOOK ? t('algorithm.textbook') : name || 'Riverrook')}
        onChange={(engine) => change({ engine })}
      />
      {engine === TEXTBOOK ? (
        <TextbookFields choice={choice.value} onChange={change} />
      ) : (
        <StrengthFields {...props} change={change} />
      )}
    </>
  );
}

function StrengthFields(props: Props & { change: (changes: Partial<EngineChoice>) => void }): VNode {
  const { game, choice, clocked, opponent, change } = props;
  const { level, depth, movetime } = choice.value;
  const limit = limitOf(choice.value, clocked);
  const { max_movetime = Infinity } = serverInfo.value ?? {};
  return (
    <>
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
