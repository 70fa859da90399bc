import { api, type Params, send, url } from '../../api/http';
import { GAMES } from '../../game/games';
import { endOfLine, specOf, type Tree, type TreeNode } from '../../game/tree';

const PICTURE_WIDTH = 960;

/** Lichess takes a game from the usual start as its moves, and anything else as a position. */
export async function lichessLink(tree: Tree, node: TreeNode): Promise<string> {
  const base = 'https://lichess.org/analysis';
  const line = specOf(tree, endOfLine(node));
  if (tree.chess960 || line.fen !== GAMES.chess.startFen || line.moves.length === 0) {
    return `${base}/${tree.chess960 ? 'chess960' : 'standard'}/${node.fen.replaceAll(' ', '_')}`;
  }
  const { moves } = await api.position(line, 'san');
  return `${base}/pgn/${moves.map(({ text }) => text.replace(/[+#]/, '')).join('_')}#${node.ply}`;
}

/** Gives a picture as an address that holds it. */
export async function boardPicture(params: Params): Promise<string> {
  const svg = await (await send('GET', url('/api/board.svg', params))).text();
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Draws the SVG at `address` as a PNG, which more programs accept. */
export async function asPng(address: string): Promise<Blob> {
  const image = new Image();
  image.src = address;
  await image.decode();
  const height = Math.round((PICTURE_WIDTH * image.naturalHeight) / image.naturalWidth);
  const canvas = new OffscreenCanvas(PICTURE_WIDTH, height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, PICTURE_WIDTH, height);
  return canvas.convertToBlob();
}
