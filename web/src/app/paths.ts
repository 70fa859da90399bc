/** The static site has a file for each of these, so that a plain file server can answer every page's address. */
export const PAGE_PATHS = [
  '/play',
  '/analyse',
  '/editor',
  '/watch',
  '/train',
  '/lab',
  '/library',
  '/report',
  '/review',
  '/puzzles',
] as const;

export type PagePath = (typeof PAGE_PATHS)[number];
