import { Download, Library, X } from 'lucide-preact';
import type { RefObject, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameName, TournamentGame } from '../../../api/generated';
import { api } from '../../../api/http';
import { navigate, pageUrl, visit } from '../../../app/router';
import { notationOf } from '../../../app/settings';
import { textForCode } from '../../../i18n';
import { sideName } from '../../../i18n/words';
import { Button } from '../../../ui/Button';
import { checkSize, saveFile } from '../../../ui/files';
import { report } from '../../../ui/notices';
import { InlineError } from '../../../ui/Problem';
import type { SavedStudy } from '../../analyse/study';
import { noteChange, patiently, shelves } from '../../library/requests';
import { text } from '../texts';
import type { Hall, Results } from './hall';

const FORFEITS = ['time', 'crash', 'stall', 'illegal-move'] as const;
const PAGE = 50;

function pgnOf(games: TournamentGame[]): Blob {
  return new Blob([games.map(({ pgn }) => `${pgn.trimEnd()}\n`).join('\n')], { type: 'application/x-chess-pgn' });
}

function causeText(game: GameName, { cause, result }: TournamentGame): string {
  const forfeit = FORFEITS.find((name) => name === cause);
  if (forfeit) return text(`forfeit.${forfeit}`);
  return textForCode('reason', cause, { loser: sideName(game, result === '1-0' ? 'black' : 'white') }) ?? cause;
}

async function analyse(game: GameName, played: TournamentGame): Promise<void> {
  const [notation, from] = [notationOf(game), visit.value];
  const { record } = await api.readRecord(pgnOf([played]), { notation });
  const saved: SavedStudy = { version: 1, record, notation, path: record.nodes.map(({ move }) => move) };
  if (visit.value === from) navigate(pageUrl('/analyse', { game }), { saved });
}

/** Downloads the games, or imports them as a collection. Importing again adds only those that are new. */
export function Keeping({ results: { games, started } }: { results: Results }): VNode {
  const [saving, setSaving] = useState<{ busy?: boolean; saved?: number; warning?: string; error?: unknown }>({});
  // Swedish writes dates as ISO 8601 does, and in local time.
  const name = `${text('view.tournament')} ${new Date(started).toLocaleString('sv').replaceAll(':', '-')}`;

  async function save(): Promise<void> {
    setSaving({ busy: true });
    const file = checkSize(pgnOf(games));
    const { imported, duplicates, warnings } = await patiently(() => shelves.importFile(file, `${name}.pgn`));
    noteChange();
    setSaving({ saved: imported + duplicates, warning: warnings[0] });
  }

  return (
    <>
      <div class="keeping">
        <Button
          icon={Download}
          label={text('tournament.download')}
          onClick={() => saveFile(pgnOf(games), `${name}.pgn`)}
        />
        <Button
          icon={Library}
          label={text('tournament.save')}
          disabled={saving.busy}
          onClick={() => void save().catch((error: unknown) => setSaving({ error }))}
        />
        <p aria-live="polite">
          {saving.saved !== undefined && (
            <a href={pageUrl('/library', { collection: name })}>{text('tournament.saved', { games: saving.saved })}</a>
          )}
        </p>
      </div>
      <InlineError error={saving.error ?? saving.warning} />
    </>
  );
}

interface Props {
  hall: Hall;
  games: TournamentGame[];
  names: string[];
  heading: RefObject<HTMLHeadingElement | null>;
}

export function Games({ hall: { game, focus }, games, names, heading }: Props): VNode {
  const [shown, setShown] = useState(PAGE);
  const listed = games.filter(({ white, black }) => focus.value.every((entry) => entry === white || entry === black));
  return (
    <div class="card">
      <div class="pane-head">
        <h3 ref={heading} tabIndex={-1}>
          {text('tournament.games')}
          {focus.value.length > 0 && `: ${focus.value.map((entry) => names[entry]).join(' – ')}`}
        </h3>
        {focus.value.length > 0 && (
          <Button icon={X} label={text('tournament.all')} onClick={() => (focus.value = [])} />
        )}
      </div>
      <ol class="played-games" aria-label={text('tournament.games')}>
        {listed.slice(0, shown).map((played) => (
          <li key={played.round}>
            <button onClick={() => void analyse(game, played).catch(report)}>
              <span class="aside">{played.round}</span>
              <span>{names[played.white]}</span>
              <b>{played.result.replaceAll('1/2', '½').replace('-', '–')}</b>
              <span>{names[played.black]}</span>
              <span class="aside cause">{causeText(game, played)}</span>
            </button>
          </li>
        ))}
      </ol>
      {listed.length > shown && (
        <div class="pane-head">
          <Button label={text('tournament.more')} onClick={() => setShown(2 * shown)} />
        </div>
      )}
    </div>
  );
}
