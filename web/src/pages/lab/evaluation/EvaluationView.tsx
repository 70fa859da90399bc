import { Info, PencilLine } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SIDES } from '../../../game/games';
import { sideName } from '../../../i18n/words';
import { Button } from '../../../ui/Button';
import { useLoaded } from '../../../ui/hooks';
import { InlineError } from '../../../ui/Problem';
import { labApi } from '../api';
import type { LabPosition } from '../position';
import { PositionBoard, PositionFields } from '../PositionFields';
import { formatSigned, text } from '../texts';
import { gameOverCaption } from './captions';
import { chosenEvaluation, EvaluationField } from './choice';
import { HeatMap } from './HeatMap';
import { ShareTable, ShareTags } from './Shares';
import { TablesDialog } from './TablesDialog';

export function EvaluationView({ start }: { start: LabPosition }): VNode {
  const { game, fen } = start.position;
  const chosen = chosenEvaluation(game);
  const { value, error, current } = useLoaded(
    () => labApi.evaluation({ position: start.spec, ...chosen }),
    [fen, chosen.eval, chosen.tables],
  );
  const standard = useLoaded(() => labApi.evaluation({ position: { game }, eval: 'tables' }), []).value;
  const [editing, setEditing] = useState(false);
  // The other evaluations have no tables worth a map, so it shows what tables would add.
  const tables = (chosen.tables ? value : standard)?.tables ?? [];
  const gameOver = gameOverCaption(start.position);

  return (
    <>
      <div class="lab-main pair">
        <div class="card fields">
          <h3>{text('evaluation.shares')}</h3>
          <PositionBoard start={start}>
            {value && current && <ShareTags game={game} pieces={value.pieces} />}
          </PositionBoard>
          <p class="headline" role="status">
            <b>{value ? formatSigned(value.cp) : '–'}</b> {text('evaluation.unit', { side: sideName(game, 'white') })}
          </p>
          {gameOver && (
            <p class="note" role="note">
              <Info aria-hidden="true" />
              {gameOver}
            </p>
          )}
          <p class="aside">{text(chosen.eval === 'network' ? 'evaluation.lifted' : 'evaluation.adds')}</p>
        </div>
        <div class="card fields">
          <h3>{text('evaluation.tables')}</h3>
          <HeatMap game={game} fen={fen} tables={tables} used={chosen.eval === 'tables'} />
        </div>
      </div>
      <div class="lab-side">
        <div class="card fields">
          <InlineError error={error} />
          <EvaluationField game={game} />
          <p class="aside">{text(`idea.${chosen.eval ?? 'tables'}`)}</p>
          <Button
            icon={PencilLine}
            label={text('evaluation.edit')}
            disabled={!standard}
            onClick={() => setEditing(true)}
          />
          <PositionFields start={start} />
        </div>
      </div>
      <div class="lab-main pair">
        {value &&
          SIDES.map((side) => (
            <div key={side} class="card">
              <ShareTable game={game} pieces={value.pieces} side={side} />
            </div>
          ))}
      </div>
      {editing && <TablesDialog game={game} standard={standard?.text ?? ''} onClose={() => setEditing(false)} />}
    </>
  );
}
