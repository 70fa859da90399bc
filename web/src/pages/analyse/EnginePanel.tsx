import { CirclePlus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { AnalysisLine, Outcome, Score, Side } from '../../api/generated';
import { changeSettings, LINE_COUNTS, settings } from '../../app/settings';
import { AdviserField } from '../../coach/AdviserField';
import { advantage, formatScore } from '../../game/format';
import { range } from '../../game/squares';
import { moveNumber } from '../../game/tree';
import { formatNumber, t } from '../../i18n';
import { failureText } from '../../i18n/words';
import { IconButton } from '../../ui/Button';
import { Select, Toggle } from '../../ui/fields';
import { report } from '../../ui/notices';
import type { LiveAnalysis } from './useAnalysis';
import type { OpenStudy } from './useStudy';

/** No more than this fit on a row. */
const MOVES_SHOWN = 12;

export function EnginePanel({ study, live }: { study: OpenStudy; live: LiveAnalysis }): VNode {
  const { engine, lines } = settings.value;
  const { analysis, failure, adviser, goDeeper } = live;
  const best = analysis?.lines[0];
  const speed = analysis?.seconds ? analysis.nodes / analysis.seconds : 0;
  return (
    <section class="engine" aria-label={t('engine.name')}>
      <div class="engine-head">
        <Toggle bare label={t('engine.name')} value={engine} onChange={(engine) => changeSettings({ engine })} />
        {engine && <b class="engine-score">{best ? formatScore(best.score) : '–'}</b>}
        <p>
          <span>{analysis ? t('engine.depth', { depth: analysis.depth }) : t('engine.name')}</span>
          {speed > 0 && <span>{t('engine.speed', { speed: formatNumber(speed, { notation: 'compact' }) })}</span>}
        </p>
        {(analysis?.done || failure) && <IconButton icon={CirclePlus} label={t('engine.deeper')} onClick={goDeeper} />}
        <Select
          bare
          label={t('engine.lines')}
          value={lines}
          options={LINE_COUNTS}
          name={(count) => t('engine.lineCount', { count })}
          onChange={(lines) => changeSettings({ lines })}
        />
      </div>
      {engine && (
        <AdviserField game={study.tree.game} value={adviser} onChange={(adviser) => changeSettings({ adviser })} />
      )}
      {failure && <p class="warning">{failureText(failure, study.tree.game)}</p>}
      {engine && !failure && (
        <ol class="engine-lines">
          {/* Rows stay while a search starts, so that nothing below them jumps. */}
          {range(lines).map((index) => (
            <li key={index}>{analysis?.lines[index] && <Line line={analysis.lines[index]} study={study} />}</li>
          ))}
        </ol>
      )}
    </section>
  );
}

/** A click on a move plays the line up to it. */
function Line({ line: { score, pv, text }, study }: { line: AnalysisLine; study: OpenStudy }): VNode {
  return (
    <>
      <b class={advantage(score) < 0 ? 'score behind' : 'score'}>{formatScore(score)}</b>
      {text.slice(0, MOVES_SHOWN).map((move, index) => {
        const ply = study.node.ply + index + 1;
        const play = (): void => void study.play(pv.slice(0, index + 1)).catch(report);
        return (
          <button key={index} tabIndex={index === 0 ? 0 : -1} onClick={play}>
            {(index === 0 || ply % 2 === 1) && <span class="move-number">{moveNumber(ply)}</span>}
            {move}
          </button>
        );
      })}
    </>
  );
}

const FINAL_ADVANTAGE = { '1-0': 1, '0-1': -1, '1/2-1/2': 0, '*': 0 };

interface BarProps {
  score?: Score;
  outcome?: Outcome | null;
  orientation: Side;
}

export function EvaluationBar({ score, outcome, orientation }: BarProps): VNode {
  // The bar holds still until there is a score for the new position.
  const level = useRef(0);
  if (outcome) level.current = FINAL_ADVANTAGE[outcome.result];
  else if (score) level.current = advantage(score);
  const share = Math.round(50 + 50 * level.current);
  return (
    <div
      class={`evaluation-bar from-${orientation}`}
      style={{ '--share': `${share}%`, visibility: settings.value.engine ? 'visible' : 'hidden' }}
      role="meter"
      aria-label={t('engine.evaluation')}
      aria-valuenow={share}
      aria-valuetext={score && formatScore(score)}
    />
  );
}
