import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { characterPiece, picturePiece, ROLES } from './xiangqi-pieces.ts';

const MODULE = 'virtual:piece-sets.css';
const CHESS_ROLES = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' };
const COLORS = ['white', 'black'] as const;

function rule(scope: string, color: string, role: string, svg: string): string {
  const escaped = svg.replaceAll('"', "'").replace(/[#%<>\n]/g, encodeURIComponent);
  return `${scope} .${color}.${role}-piece { background-image: url("data:image/svg+xml,${escaped}"); }`;
}

/** chessgroundx ships these pieces under class names that it no longer sets. */
function chessRules(): string[] {
  const path = createRequire(import.meta.url).resolve('chessgroundx/assets/chessground.cburnett.css');
  const sheet = readFileSync(path, 'utf8');
  return COLORS.flatMap((color) =>
    Object.entries(CHESS_ROLES).map(([role, name]) => {
      const encoded = new RegExp(`piece\\.${name}\\.${color} [^}]*base64,([^']+)`).exec(sheet)?.[1];
      if (!encoded) throw new Error(`no ${color} ${name} in ${path}`);
      return rule('.chess', color, role, atob(encoded));
    }),
  );
}

function xiangqiRules(): string[] {
  return COLORS.flatMap((color) =>
    ROLES.flatMap((role) => [
      rule('.xiangqi', color, role, characterPiece(color, role)),
      rule('[data-pieces="pictures"] .xiangqi', color, role, picturePiece(color, role)),
    ]),
  );
}

/** Serves every piece as one style sheet, so that a board never waits for an image. */
export function pieceSets(): Plugin {
  return {
    name: 'piece-sets',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id) => (id === `\0${MODULE}` ? [...chessRules(), ...xiangqiRules()].join('\n') : undefined),
  };
}
