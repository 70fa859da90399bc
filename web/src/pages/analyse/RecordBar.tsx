import { CopyPlus, Dumbbell, History, Tags } from 'lucide-preact';
import type { VNode } from 'preact';
import { pageUrl } from '../../app/router';
import { formatResult } from '../../game/format';
import { t } from '../../i18n';
import { IconButton } from '../../ui/Button';
import { report } from '../../ui/notices';
import { GameSteps, SearchSteps } from './GameSteps';
import type { RecordFile } from './record-files';
import { writeSearch } from './searches';
import { playersOf, tagOf, titleOf } from './tags';
import type { Question } from './useSaving';
import type { OpenStudy } from './useStudy';

interface Props {
  study: OpenStudy;
  file: RecordFile;
  onAsk: (question: Question) => void;
}

function Steps({ study, file: { place, open } }: Omit<Props, 'onAsk'>): VNode | null {
  const { tree, stored } = study;
  if (place?.tree === tree && place.count > 1) {
    const turn = (step: number): void => void open(place.file, place.index + step).catch(report);
    return <GameSteps place={place.index + 1} total={place.count} onStep={turn} />;
  }
  if (!stored) return null;
  const search =
    stored.search ?? (stored.collection === null ? null : writeSearch({ collection_id: stored.collection }));
  return search === null ? null : <SearchSteps study={study} id={stored.id} search={search} />;
}

/** Where the record stands among others, and what can be done with it as a whole. */
export function RecordBar({ study, file, onAsk }: Props): VNode {
  const { stored, changed } = study;
  return (
    <div class="record-bar">
      <Steps study={study} file={file} />
      {changed && !stored && <span class="unsaved">{t('analyse.unsaved')}</span>}
      <div class="record-tools">
        <IconButton icon={Tags} label={t('analyse.tags')} onClick={() => onAsk('tags')} />
        <IconButton icon={CopyPlus} label={t('analyse.saveAs')} onClick={() => onAsk('copy')} />
        {stored && (
          <>
            <IconButton icon={History} label={t('analyse.versions')} onClick={() => onAsk('versions')} />
            <IconButton icon={Dumbbell} label={t('analyse.train')} href={pageUrl('/train', { game_id: stored.id })} />
          </>
        )}
      </div>
    </div>
  );
}

/** The players or else the title of a record, and what more it says of its game. */
export function RecordCaption({ study: { tree, stored, changed } }: { study: OpenStudy }): VNode | null {
  const { tags, result } = tree;
  // The bar above has no room for it beside a stored game's buttons.
  const isUnsaved = stored && changed;
  const [players, title] = [playersOf(tags), titleOf(tags)];
  const about = [
    result !== '*' && formatResult(result),
    players && title,
    tagOf(tags, 'Event'),
    tagOf(tags, 'Date')?.replaceAll('.??', ''),
  ].filter(Boolean);
  if (!players && !title && about.length === 0 && !isUnsaved) return null;
  return (
    <p class="record-caption">
      {isUnsaved && <span class="unsaved">{t('analyse.unsaved')}</span>}
      <b>{players ?? title}</b>
      <span class="about">{about.join(' · ')}</span>
    </p>
  );
}
