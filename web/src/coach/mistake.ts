import type { Puzzle } from '../api/generated';
import { plyOf } from '../game/fen';
import { moveName } from '../game/tree';

export const mistakeOf = ({ fen, played }: Puzzle): string => moveName({ ply: plyOf(fen) + 1, text: played });
