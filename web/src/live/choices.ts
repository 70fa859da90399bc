/** What the visitor last chose for a new game. */

import type { Signal } from '@preact/signals';
import type { TimeControl } from '../api/generated';
import { serverInfo } from '../api/socket';
import { stored } from '../app/stored';
import type { Computer } from '../game/players';
import { range } from '../game/squares';
import { ALGORITHMS, EVALUATIONS, type TextbookChoice, textbookPlayerOf, USUAL_TEXTBOOK } from './textbook';

export type EngineChoice = TextbookChoice & {
  /** An outside engine's name, `TEXTBOOK`, or empty for Riverrook. */
  engine: string;
  limit: (typeof LIMITS)[number];
  level: number;
  depth: number;
  movetime: number;
};

export type ClockChoice = { on: boolean; minutes: number; increment: number };

/** Stands for the lab's algorithms among the engines' names. */
export const TEXTBOOK = ':textbook';
export const LIMITS = ['level', 'depth', 'movetime', 'clock'] as const;
export const LEVELS = range(20).map((index) => index + 1);
export const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 24, 30];
export const MOVETIMES = [100, 200, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 30_000, 60_000];
export const MINUTES = [0.25, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 45, 60, 90, 120, 180];
export const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 20, 30, 60];

export function storedEngine(name: string, level: number): Signal<EngineChoice> {
  return stored<EngineChoice>(
    name,
    { ...USUAL_TEXTBOOK, engine: '', limit: 'level', level, depth: 4, movetime: 1000 },
    {
      limit: LIMITS,
      level: LEVELS,
      depth: DEPTHS,
      movetime: MOVETIMES,
      algorithm: ALGORITHMS,
      evaluation: EVALUATIONS,
    },
  );
}

export function storedClock(name: string): Signal<ClockChoice> {
  return stored<ClockChoice>(
    name,
    { on: false, minutes: 10, increment: 5 },
    { minutes: MINUTES, increment: INCREMENTS },
  );
}

/** An outside engine has no levels, and only a game with a clock can leave the thinking time to the engine. */
export function limitsOf({ engine }: EngineChoice, clocked: boolean): EngineChoice['limit'][] {
  const outside = serverInfo.value?.engines.includes(engine);
  return LIMITS.filter((limit) => (limit !== 'level' || !outside) && (limit !== 'clock' || clocked));
}

export function limitOf(choice: EngineChoice, clocked: boolean): EngineChoice['limit'] {
  if (limitsOf(choice, clocked).includes(choice.limit)) return choice.limit;
  return choice.limit === 'level' ? 'depth' : 'movetime';
}

/** The choice may have been made on a server with other engines and limits. */
export function playerOf(choice: EngineChoice, clocked: boolean): Computer {
  const { engine, level, depth, movetime } = choice;
  if (engine === TEXTBOOK) return textbookPlayerOf(choice);
  const limit = limitOf(choice, clocked);
  const { engines = [], max_movetime = movetime } = serverInfo.value ?? {};
  const player: Computer = { type: 'engine', engine: engines.includes(engine) ? engine : undefined };
  if (limit === 'level') return { ...player, level };
  if (limit === 'depth') return { ...player, depth };
  return limit === 'clock' ? player : { ...player, movetime: Math.min(movetime, max_movetime) };
}

export function timeControlOf({ on, minutes, increment }: ClockChoice): TimeControl | undefined {
  return on ? { initial: minutes * 60_000, increment: increment * 1000 } : undefined;
}
