import '../../styles/lab/index.css';

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Position } from '../../api/generated';
import { api } from '../../api/http';
import { gameIn, positionIn, positionParams, showInAddress, shownGame, type Visit } from '../../app/router';
import { notationOf } from '../../app/settings';
import { useLoaded } from '../../ui/hooks';
import { Pending } from '../../ui/Problem';
import { BasicsView } from './basics/BasicsView';
import { DepthView } from './depth/DepthView';
import { EvaluationView } from './evaluation/EvaluationView';
import { MatchView } from './match/MatchView';
import { useLabPosition } from './position';
import { text } from './texts';
import { TournamentView } from './tournament/TournamentView';
import { TreeView } from './tree/TreeView';
import { useRun } from './useRun';

/** In the order of a lesson. */
const VIEWS = ['basics', 'tree', 'depth', 'evaluation', 'match', 'tournament'] as const;
type View = (typeof VIEWS)[number];

/** The header's links name no view, and should not lose it. */
let lastView: View = 'basics';

function viewIn(params: URLSearchParams): View {
  const hasPosition = params.has('fen') || params.has('moves');
  return (
    VIEWS.find((view) => view === params.get('view')) ?? (hasPosition && lastView === 'basics' ? 'tree' : lastView)
  );
}

export function LabPage({ visit: { params } }: { visit: Visit }): VNode {
  const { value, error } = useLoaded(() => api.position(positionIn(params), notationOf(gameIn(params))), []);
  return value ? <Lab initial={value} firstView={viewIn(params)} /> : <Pending error={error} />;
}

function Lab({ initial, firstView }: { initial: Position; firstView: View }): VNode {
  const [view, setView] = useState(firstView);
  const start = useLabPosition(initial);
  // These live here so that they go on while another view is looked at.
  const experiment = useRun('experiment', start.position);
  const match = useRun('match', start.position);

  useLayoutEffect(() => {
    lastView = view;
    shownGame.value = start.position.game;
    showInAddress('/lab', { view, ...positionParams(start.spec) });
  }, [view, start.position]);

  return (
    <div class="lab">
      <div class="lab-head">
        <nav class="segmented" aria-label={text('view.label')}>
          {VIEWS.map((name) => (
            <button key={name} aria-current={name === view} onClick={() => setView(name)}>
              {text(`view.${name}`)}
            </button>
          ))}
        </nav>
        <div>
          <h2>{text(`title.${view}`)}</h2>
          <p>{text(`lead.${view}`)}</p>
        </div>
      </div>
      {view === 'basics' && <BasicsView />}
      {view === 'tree' && <TreeView start={start} />}
      {view === 'depth' && <DepthView start={start} run={experiment} />}
      {view === 'evaluation' && <EvaluationView start={start} />}
      {view === 'match' && <MatchView start={start} run={match} />}
      {view === 'tournament' && <TournamentView start={start} />}
    </div>
  );
}
