import '../../styles/report.css';

import { ChartColumn, Download, Play, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Charts, GameQuery, ReportRequest } from '../../api/generated';
import { reviewing, startReviewing, stopReviewing } from '../../app/reviewing';
import { pageUrl, showInAddress, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { shownLanguage, t } from '../../i18n';
import { Button } from '../../ui/Button';
import { saveFile } from '../../ui/files';
import { useLoaded, useSettled } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { conditions, queryIn } from '../library/search';
import { Figures } from './Figures';
import { PlayerChoice } from './PlayerChoice';
import { reports } from './requests';
import { tr } from './texts';

const TYPING_PAUSE = 250;

/** Without empty fields, so that the address and the request say the same. */
function tidied(query: GameQuery): GameQuery {
  const fields = Object.entries(conditions({ ...query, player: query.player?.trim() }));
  return Object.fromEntries(fields.filter(([, value]) => value));
}

/** Reviews from an earlier release are taken in a few at a time. */
async function wholeCharts(request: ReportRequest): Promise<Charts & { request: ReportRequest }> {
  const charts = await reports.charts(request);
  return charts.pending > 0 ? wholeCharts(request) : { ...charts, request };
}

export function ReportPage({ visit }: { visit: Visit }): VNode {
  const [typed, setTyped] = useState(() => conditions(queryIn(visit.params)));
  const [open, setOpen] = useState(() => (Array.isArray(visit.saved) ? visit.saved.map(String) : []));
  const search = tidied(useSettled(typed, TYPING_PAUSE));
  const address = pageUrl('/report', search);
  useEffect(() => showInAddress('/report', search, open), [address, open]);

  // The charts follow a review game by game, but keep still while a list is being read.
  const { search: reviewed, done } = reviewing.value;
  const progress = useRef(0);
  if (open.length === 0) progress.current = done;
  const [language, notation] = [shownLanguage.value, notationOf(search.game ?? 'xiangqi')];
  const inputs = [address, language, notation, reviewed, progress.current];
  const { value: charts, error } = useLoaded(() => wholeCharts({ search, language, notation }), inputs);

  return (
    <div class="report-page">
      <PlayerChoice
        query={typed}
        onChange={(query) => {
          setTyped(query);
          setOpen([]);
        }}
      />
      <InlineError error={error} />
      <div class="report-head">
        {charts && charts.games > 0 && <h2>{charts.title}</h2>}
        <Actions charts={charts} />
      </div>
      {charts?.games === 0 && !charts.request.search.player ? (
        <div class="empty">
          <ChartColumn aria-hidden="true" />
          <p>{tr('report.choose')}</p>
          <Button label={t('nav.library')} href={pageUrl('/library')} />
        </div>
      ) : (
        charts && <Figures html={charts.html} request={charts.request} open={open} onOpen={setOpen} />
      )}
    </div>
  );
}

function Actions({ charts }: { charts?: Charts & { request: ReportRequest } }): VNode {
  const { search, done, games } = reviewing.value;
  const save = async (request: ReportRequest): Promise<void> => saveFile(await reports.file(request), 'report.html');
  return (
    <div class="button-row">
      {games > 0 && (
        <label>
          {t('reviewing.progress', { done, games })}
          <progress value={done} max={games} />
        </label>
      )}
      {search ? (
        <Button icon={Square} label={tr('report.stop')} onClick={stopReviewing} />
      ) : (
        charts &&
        charts.unreviewed > 0 && (
          <Button
            icon={Play}
            look="primary"
            label={tr('report.review', { number: charts.unreviewed })}
            onClick={() => startReviewing(charts.request.search)}
          />
        )
      )}
      {charts && charts.games > 0 && (
        <Button icon={Download} label={tr('report.save')} onClick={() => void save(charts.request).catch(report)} />
      )}
    </div>
  );
}
