import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Method } from '../../../api/generated';
import { connection, serverInfo } from '../../../api/socket';
import { notationOf } from '../../../app/settings';
import { range } from '../../../game/squares';
import { formatNumber, t } from '../../../i18n';
import { ALGORITHMS } from '../../../live/textbook';
import { Button } from '../../../ui/Button';
import { Slider } from '../../../ui/fields';
import { saveFile } from '../../../ui/files';
import { InlineError } from '../../../ui/Problem';
import { chosenEvaluation, EvaluationField, evaluationName } from '../evaluation/choice';
import type { LabPosition } from '../position';
import { PositionBoard, PositionFields } from '../PositionFields';
import { RunButton } from '../RunButton';
import { formatDuration, text } from '../texts';
import { type Run, runningId } from '../useRun';
import { Charts } from './Charts';
import { Swatch } from './LogChart';
import { csvOf, jsonOf, type Results, resultsOf, savingOf } from './results';
import { ResultTable } from './ResultTable';

const METHODS: Method[] = [...ALGORITHMS, 'engine'];
const DEPTHS = range(12).map((index) => index + 1);
/** In seconds. */
const PATIENCES = [1, 5, 20, 60, 300, 1200, 7200];
/** Quick enough to run unasked. */
const FIRST_PLAN = { algorithms: ['minimax', 'alphabeta', 'iterative'] as Method[], to: 4, max_seconds: 60 };

export function DepthView({ start, run }: { start: LabPosition; run: Run<'experiment'> }): VNode {
  const { game } = start.position;
  const [plan, setPlan] = useState({ ...FIRST_PLAN, ...run.request });
  const { algorithms, to, max_seconds } = plan;
  const results = resultsOf(run.updates);
  if (!run.running) results.progress = undefined;
  const shown = run.request ?? plan;

  function begin(): void {
    run.start({
      position: start.spec,
      notation: notationOf(game),
      algorithms,
      to,
      max_seconds,
      ...chosenEvaluation(game),
    });
  }

  const connected = connection.value === 'open';
  useEffect(() => {
    const quick = to <= FIRST_PLAN.to && algorithms.length > 0;
    if (connected && quick && !run.request && runningId.peek() === 0) begin();
  }, [connected, start.position]);

  function toggle(method: Method): void {
    setPlan({ ...plan, algorithms: METHODS.filter((name) => algorithms.includes(name) !== (name === method)) });
  }

  const download = (content: string, extension: string): void =>
    saveFile(new Blob([content]), `depths-${game}.${extension}`);

  return (
    <>
      <div class="lab-main">
        <div class="card experiment">
          <div class="run-head">
            <RunButton run={run} label={text('depth.run')} disabled={algorithms.length === 0} onStart={begin} />
            <Progress run={run} results={results} />
          </div>
          <InlineError error={run.error} />
          <Charts results={results} algorithms={shown.algorithms} lastDepth={shown.to} />
          <p class="aside">{text('depth.reading')}</p>
        </div>
        {run.request && results.rows.length > 0 && (
          <div class="card">
            <div class="pane-head">
              <h3>{`${text('depth.results')} · ${evaluationName(run.request)}`}</h3>
              <Button icon={Download} label="CSV" onClick={() => download(csvOf(results.rows), 'csv')} />
              <Button
                icon={Download}
                label="JSON"
                onClick={() => download(jsonOf(start.position, results.rows), 'json')}
              />
            </div>
            <ResultTable results={results} />
          </div>
        )}
      </div>
      <div class="lab-side">
        <div class="card fields">
          <fieldset class="field methods">
            <legend>{text('depth.algorithms')}</legend>
            {METHODS.map((method) => (
              <label key={method} title={text(`idea.${method}`)}>
                <input type="checkbox" checked={algorithms.includes(method)} onChange={() => toggle(method)} />
                {t(`algorithm.${method}`)}
                <Swatch name={method} />
              </label>
            ))}
          </fieldset>
          <Slider
            label={text('depth.upTo')}
            value={to}
            options={DEPTHS}
            name={String}
            onChange={(to) => setPlan({ ...plan, to })}
          />
          {!serverInfo.value?.public && (
            <Slider
              label={text('depth.patience')}
              value={max_seconds}
              options={PATIENCES}
              name={formatDuration}
              onChange={(max_seconds) => setPlan({ ...plan, max_seconds })}
            />
          )}
          <EvaluationField game={game} />
        </div>
        <div class="card fields">
          <PositionBoard start={start} />
          <PositionFields start={start} />
        </div>
      </div>
    </>
  );
}

/** What is running, or else how the experiment ended. */
function Progress({ run, results }: { run: Run<'experiment'>; results: Results }): VNode {
  const { progress } = results;
  return (
    <div class="run-status">
      <p role="status">{run.request && !run.running && !run.error && conclusionOf(results)}</p>
      {progress && (
        <>
          <p>
            <b>{`${t(`algorithm.${progress.algorithm}`)} · ${t('engine.depth', { depth: progress.depth })}`}</b>{' '}
            <span class="aside">
              {`${text('measure.nodes')}: ${formatNumber(progress.nodes)}`}
              {progress.estimate !== null &&
                ` · ${text('depth.estimate', { time: formatDuration(progress.estimate) })}`}
            </span>
          </p>
          <progress
            aria-label={text('field.progress')}
            value={progress.estimate ? progress.seconds / progress.estimate : 0}
          />
        </>
      )}
    </div>
  );
}

function conclusionOf({ rows, end }: Results): string {
  if (!end) return text('depth.stopped');
  if (!end.complete) return text('depth.outOfTime');
  const saving = savingOf(rows, 'alphabeta');
  if (!saving) return text('depth.finished');
  const share = formatNumber(saving.share, { style: 'percent', maximumSignificantDigits: 2 });
  return text('depth.saving', { depth: saving.depth, share });
}
