import '../../styles/train.css';

import type { VNode } from 'preact';
import type { Visit } from '../../app/router';
import { Dashboard } from './Dashboard';
import { Session } from './Session';

export function TrainPage({ visit }: { visit: Visit }): VNode {
  const { params } = visit;
  return params.has('start') || params.has('puzzles') ? <Session visit={visit} /> : <Dashboard params={params} />;
}
