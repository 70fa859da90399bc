import type { VNode } from 'preact';
import type { GameName } from '../api/generated';
import { t } from '../i18n';
import { Select } from '../ui/fields';
import { advisersFor, OWN_ENGINE } from './advisers';

interface Props {
  game: GameName;
  /** Absent for Riverrook. It may be an engine that the server offers no more. */
  value?: string;
  onChange: (engine: string) => void;
}

/** Chooses the engine that analyses or reviews, where there is a choice. */
export function AdviserField({ game, value = OWN_ENGINE, onChange }: Props): VNode | null {
  const options = [...new Set([OWN_ENGINE, ...advisersFor(game), value])];
  return options.length === 1 ? null : (
    <div class="adviser">
      <Select
        label={t('engine.adviser')}
        value={value}
        options={options}
        name={(name) => (name === OWN_ENGINE ? 'Riverrook' : name)}
        onChange={onChange}
      />
    </div>
  );
}
