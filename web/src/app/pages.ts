import { Eye, FlaskConical, LibraryBig, type LucideIcon, PencilRuler, ScanSearch, Swords } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { TextKey } from '../i18n';
import { AnalysePage } from '../pages/analyse/AnalysePage';
import { EditorPage } from '../pages/editor/EditorPage';
import { LibraryPage } from '../pages/library/LibraryPage';
import { PlayPage } from '../pages/play/PlayPage';
import { WatchPage } from '../pages/watch/WatchPage';
import { lazy } from './lazy';
import type { Visit } from './router';

export interface Page {
  path: string;
  title: TextKey;
  icon: LucideIcon;
  View: ComponentType<{ visit: Visit }>;
  /** The page shows both games at once, so the header's choice of game does not apply. */
  bothGames?: boolean;
}

/** In the order of the header. */
export const PAGES: Page[] = [
  { path: '/play', title: 'nav.play', icon: Swords, View: PlayPage },
  { path: '/analyse', title: 'nav.analyse', icon: ScanSearch, View: AnalysePage },
  { path: '/editor', title: 'nav.editor', icon: PencilRuler, View: EditorPage },
  { path: '/watch', title: 'nav.watch', icon: Eye, View: WatchPage },
  {
    path: '/lab',
    title: 'nav.lab',
    icon: FlaskConical,
    View: lazy(async () => (await import('../pages/lab/LabPage')).LabPage),
  },
  { path: '/library', title: 'nav.library', icon: LibraryBig, View: LibraryPage, bothGames: true },
];

export function pageAt(path: string): Page | undefined {
  return PAGES.find((page) => page.path === path);
}
