import type { VNode } from 'preact';
import { serverInfo } from '../../api/socket';
import { range } from '../../game/squares';
import { t } from '../../i18n';
import { formatSeconds } from '../../i18n/words';
import { MOVETIMES } from '../../live/choices';
import { ALGORITHMS, canStopOnTime, DEEPEST, EVALUATIONS, type TextbookChoice } from '../../live/textbook';
import { Segmented, Select, Slider } from '../../ui/fields';
import { text } from './texts';

interface Props {
  choice: TextbookChoice;
  /** The default is the built-in ones. */
  evaluations?: readonly TextbookChoice['evaluation'][];
  onChange: (changes: Partial<TextbookChoice>) => void;
}

/** Chooses one of the lab's algorithms as a player. */
export function TextbookFields({ choice, evaluations = EVALUATIONS, onChange }: Props): VNode {
  const { algorithm, evaluation, plies, timed, movetime } = choice;
  const deepest = DEEPEST[algorithm];
  const longest = serverInfo.value?.max_movetime ?? Infinity;
  const onTime = timed && canStopOnTime(algorithm);
  return (
    <>
      <div class="field-pair">
        <Select
          label={text('field.algorithm')}
          value={algorithm}
          options={ALGORITHMS}
          name={(name) => t(`algorithm.${name}`)}
          onChange={(algorithm) => onChange({ algorithm })}
        />
        {algorithm !== 'random' && (
          <Select
            label={text('field.evaluation')}
            value={evaluations.includes(evaluation) ? evaluation : 'tables'}
            options={evaluations}
            name={(name) => t(`evaluation.${name}`)}
            onChange={(evaluation) => onChange({ evaluation })}
          />
        )}
      </div>
      <p class="aside">{text(`idea.${algorithm}`)}</p>
      {deepest > 1 && (
        <div class="field-pair">
          {canStopOnTime(algorithm) && (
            <Segmented
              label={t('setup.strength')}
              value={onTime ? 'movetime' : 'depth'}
              options={['depth', 'movetime'] as const}
              name={(limit) => t(`setup.${limit}`)}
              onChange={(limit) => onChange({ timed: limit === 'movetime' })}
            />
          )}
          {onTime ? (
            <Slider
              label={t('setup.timePerMove')}
              value={Math.min(movetime, longest)}
              options={MOVETIMES.filter((time) => time <= longest)}
              name={formatSeconds}
              onChange={(movetime) => onChange({ movetime })}
            />
          ) : (
            <Slider
              label={t('setup.plies')}
              value={Math.min(plies, deepest)}
              options={range(deepest).map((index) => index + 1)}
              name={String}
              onChange={(plies) => onChange({ plies })}
            />
          )}
        </div>
      )}
    </>
  );
}
