/** Which evaluation the lab's searches use. */

import type { VNode } from 'preact';
import type { EvaluationRequest, GameName } from '../../../api/generated';
import { stored } from '../../../app/stored';
import { t } from '../../../i18n';
import { EVALUATIONS } from '../../../live/textbook';
import { Select } from '../../../ui/fields';
import { text } from '../texts';

const CHOICES = [...EVALUATIONS, 'own'] as const;
export type EvaluationChoice = (typeof CHOICES)[number];
export type Evaluation = Pick<EvaluationRequest, 'eval' | 'tables'>;

/** The text of the visitor's own table file, or empty. */
export const ownTables = stored<Record<GameName, string>>('lab.tables', { chess: '', xiangqi: '' });
export const evaluationChoice = stored<{ name: EvaluationChoice }>(
  'lab.evaluation',
  { name: 'tables' },
  { name: CHOICES },
);

export function choicesFor(game: GameName): readonly EvaluationChoice[] {
  return ownTables.value[game] ? CHOICES : EVALUATIONS;
}

export function choiceName(choice: EvaluationChoice): string {
  return t(`evaluation.${choice}`);
}

export function evaluationOf(choice: EvaluationChoice, game: GameName): Evaluation {
  return choice === 'own'
    ? { eval: 'tables', tables: ownTables.value[game] || undefined }
    : { eval: choice, tables: undefined };
}

function choiceOf({ eval: name = 'tables', tables }: Evaluation): EvaluationChoice {
  return tables ? 'own' : name;
}

export function chosenEvaluation(game: GameName): Evaluation {
  return evaluationOf(evaluationChoice.value.name, game);
}

export function evaluationName(evaluation: Evaluation): string {
  return choiceName(choiceOf(evaluation));
}

export function EvaluationField({ game }: { game: GameName }): VNode {
  return (
    <Select
      label={text('field.evaluation')}
      value={choiceOf(chosenEvaluation(game))}
      options={choicesFor(game)}
      name={choiceName}
      onChange={(name) => (evaluationChoice.value = { name })}
    />
  );
}
