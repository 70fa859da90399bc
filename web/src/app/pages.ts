import {
  Dumbbell,
  Eye,
  FlaskConical,
  LibraryBig,
  type LucideIcon,
  PencilRuler,
  ScanSearch,
  Swords,
} from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { TextKey } from '../i18n';
import { AnalysePage } from '../pages/analyse/AnalysePage';
import { EditorPage } from '../pages/editor/EditorPage';
import { PlayPage } from '../pages/play/PlayPage';
import { WatchPage } from '../pages/watch/WatchPage';
import { lazy } from './lazy';
import type { PagePath } from './paths';
import type { Visit } from './router';

export interface Page {
  path: PagePath;
  title: TextKey;
  View: ComponentType<{ visit: Visit }>;
  /** The page shows both games at once, so the header's choice of game does not apply. */
  bothGames?: boolean;
}

const LibraryPage = lazy(async () => (await import('../pages/library/LibraryPage')).LibraryPage);
const ReportPage = lazy(async () => (await import('../pages/report/ReportPage')).ReportPage);
const ReviewPage = lazy(async () => (await import('../pages/review/ReviewPage')).ReviewPage);
const TrainPage = lazy(async () => (await import('../pages/train/TrainPage')).TrainPage);
const PuzzlesPage = lazy(async () => (await import('../pages/puzzles/PuzzlesPage')).PuzzlesPage);

/** In the order of the header. */
export const PAGES: (Page & { icon: LucideIcon })[] = [
  { path: '/play', title: 'nav.play', icon: Swords, View: PlayPage },
  { path: '/analyse', title: 'nav.analyse', icon: ScanSearch, View: AnalysePage },
  { path: '/editor', title: 'nav.editor', icon: PencilRuler, View: EditorPage },
  { path: '/watch', title: 'nav.watch', icon: Eye, View: WatchPage },
  { path: '/train', title: 'nav.train', icon: Dumbbell, View: TrainPage, bothGames: true },
  {
    path: '/lab',
    title: 'nav.lab',
    icon: FlaskConical,
    View: lazy(async () => (await import('../pages/lab/LabPage')).LabPage),
  },
  { path: '/library', title: 'nav.library', icon: LibraryBig, View: LibraryPage, bothGames: true },
];

/** Reached from other pages, and not from the header. */
const INNER_PAGES: Page[] = [
  { path: '/report', title: 'nav.report', View: ReportPage, bothGames: true },
  { path: '/review', title: 'nav.review', View: ReviewPage, bothGames: true },
  { path: '/puzzles', title: 'nav.puzzles', View: PuzzlesPage },
];

export function pageAt(path: string): Page | undefined {
  return [...PAGES, ...INNER_PAGES].find((page) => page.path === path);
}
