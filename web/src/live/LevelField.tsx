import { Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameName } from '../api/generated';
import { api } from '../api/http';
import { t } from '../i18n';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/fields';
import { useLoaded } from '../ui/hooks';
import { LEVELS } from './choices';

interface Props {
  game: GameName;
  /** The level will be the visitor's own opponent, so their results may suggest one. */
  suggest?: boolean;
  value: number;
  onChange: (level: number) => void;
}

export function LevelField({ game, suggest, value, onChange }: Props): VNode {
  const { value: ladder, current } = useLoaded(() => api.levels(game), [game]);
  const rating = current ? ladder?.levels.find(({ level }) => level === value)?.rating : undefined;
  const about = [
    value === LEVELS[0] && t('level.weakest'),
    value === LEVELS.at(-1) && t('level.strongest'),
    rating !== undefined && t(`level.${game}Rating`, { rating }),
  ];
  return (
    <div class="levels">
      <Segmented bare label={t('setup.level')} value={value} options={LEVELS} name={String} onChange={onChange} />
      <p class="aside" aria-live="polite">
        {about.filter(Boolean).join(' · ')}
      </p>
      {suggest && ladder && (
        <Button
          icon={Sparkles}
          label={t('level.suggested', { level: ladder.suggested })}
          pressed={ladder.suggested === value}
          onClick={() => onChange(ladder.suggested)}
        />
      )}
    </div>
  );
}
