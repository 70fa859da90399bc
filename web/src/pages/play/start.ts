/** Which game an address opens, and against whom. */

import type { GameName, GameState, NewGame, Player, PositionSpec, Side } from '../../api/generated';
import { api } from '../../api/http';
import { gameIn, positionIn } from '../../app/router';
import { notationOf } from '../../app/settings';
import { stored } from '../../app/stored';
import { SIDES } from '../../game/games';
import { playerOf, storedClock, storedEngine, timeControlOf } from '../../live/choices';

export const OPPONENTS = ['engine', 'person'] as const;
export const SIDE_CHOICES = ['white', 'random', 'black'] as const;

export const opponent = storedEngine('opponent', 3);
export const clock = storedClock('clock');
export const seating = stored<{ against: (typeof OPPONENTS)[number]; side: (typeof SIDE_CHOICES)[number] }>(
  'seating',
  { against: 'engine', side: 'white' },
  { against: OPPONENTS, side: SIDE_CHOICES },
);
/** The id of the game in progress that this browser last showed, or 0. */
export const unfinished = stored<Record<GameName, number>>('unfinished', { chess: 0, xiangqi: 0 });

const PERSON: Player = { type: 'human' };

function againstEngine(side: Side): Pick<NewGame, 'white' | 'black'> {
  const engine = playerOf(opponent.value, clock.value.on);
  return side === 'white' ? { white: PERSON, black: engine } : { white: engine, black: PERSON };
}

export function chosenPlayers(): Pick<NewGame, 'white' | 'black'> {
  const { against, side } = seating.value;
  if (against === 'person') return { white: PERSON, black: PERSON };
  if (side === 'random') return againstEngine(Math.random() < 0.5 ? 'white' : 'black');
  return againstEngine(side);
}

/** Unless told otherwise, the visitor takes the side that is to move. */
async function playFrom(position: PositionSpec, wanted?: Side): Promise<GameState> {
  const { turn, start_fen: fen, game } = await api.position(position);
  const players = againstEngine(wanted ?? turn);
  const time_control = timeControlOf(clock.value);
  return api.createGame({ position: { ...position, fen }, ...players, time_control }, notationOf(game));
}

async function resume(game: GameName): Promise<GameState | null> {
  const id = unfinished.value[game];
  // The game may have been deleted, or the id may be from another library.
  const state = id ? await api.game(id, notationOf(game)).catch(() => null) : null;
  const playable = state?.position.game === game && SIDES.some((side) => state[side].player?.type === 'human');
  return playable && !state.position.outcome ? state : null;
}

export async function openGame(params: URLSearchParams): Promise<GameState> {
  const side = SIDES.find((name) => name === params.get('side')?.replace('red', 'white'));
  if (params.has('id')) {
    const state = await api.game(Number(params.get('id')));
    if (state.white.player) return state;
    // An imported game stays as it is: play goes on in a copy.
    const { game, chess960, start_fen: fen, moves } = state.position;
    const copy = await playFrom({ game, chess960, fen, moves: moves.map((ply) => ply.move) }, side);
    return { ...copy, unread: state.unread };
  }
  const plain = [...params.keys()].every((name) => name === 'game');
  return (plain && (await resume(gameIn(params)))) || playFrom(positionIn(params), side);
}
