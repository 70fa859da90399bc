import type {
  CollectionList,
  Drill,
  DrillMove,
  DrillPlace,
  DrillSolution,
  DrillStep,
  Enrolment,
  GameRecord,
  NewDeck,
  Training,
  TrainingSettings,
} from '../../api/generated';
import { ask, type Params, send, url } from '../../api/http';
import { notationOf } from '../../app/settings';
import { worded } from '../../coach/requests';
import { today } from '../../coach/today';
import { GAMES } from '../../game/games';

const pathOf = (id: number): string => `/api/training/exercises/${id}`;

function turn<Answer>({ id, position }: Drill, route: string, body: Omit<DrillMove, 'today'>): Promise<Answer> {
  return ask('POST', worded(`${pathOf(id)}/${route}`, position.game), { ...body, today: today() });
}

export const training = {
  overview: (scope: Params = {}): Promise<Training> => ask('GET', url('/api/training', { ...scope, today: today() })),
  configure: (settings: TrainingSettings): Promise<Response> => send('POST', '/api/training/settings', settings),
  enrol: (source: Enrolment): Promise<NewDeck> => ask('POST', '/api/training/decks', source),
  remove: (deck: number): Promise<Response> => send('DELETE', `/api/training/decks/${deck}`),
  collections: (): Promise<CollectionList> => ask('GET', '/api/collections'),
  record: (id: number): Promise<GameRecord> => ask('GET', `/api/games/${id}/record`),

  /** Which notation applies is known only once the game is. */
  async open(id: number): Promise<Drill> {
    const drill = await ask<Drill>('GET', pathOf(id));
    const { game } = drill.position;
    return notationOf(game) === GAMES[game].notations[0] ? drill : ask('GET', worded(pathOf(id), game));
  },
  play: (drill: Drill, place: DrillPlace, move: string): Promise<DrillStep> => turn(drill, 'moves', { place, move }),
  solution: (drill: Drill): Promise<DrillSolution> => turn(drill, 'solution', { place: drill.place }),
};
