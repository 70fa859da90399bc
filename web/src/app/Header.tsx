import { Settings, Volume2, VolumeX } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import logo from '../../art/logo.svg';
import { GAME_NAMES } from '../game/games';
import { t } from '../i18n';
import { IconButton } from '../ui/Button';
import { type Page, PAGES } from './pages';
import { ReviewingSign } from './ReviewingSign';
import { pageUrl, shownGame } from './router';
import { changeSettings, settings } from './settings';
import { SettingsDialog } from './SettingsDialog';

/** The tab that is lit on a page with none of its own. */
const PARENT_TABS: Record<string, string> = { '/report': '/library', '/review': '/library', '/puzzles': '/train' };

export function Header({ current }: { current?: Page }): VNode {
  const [settingsOpen, setSettingsOpen] = useState(false);
  const { sound } = settings.value;
  const game = shownGame.value;
  const litTab = current && (PARENT_TABS[current.path] ?? current.path);
  return (
    <header class="header">
      <span class="brand">
        <img src={logo} alt="" />
        <span>Riverrook</span>
      </span>
      <nav class="pages" aria-label={t('nav.label')}>
        {PAGES.map((page) => (
          <a
            key={page.path}
            href={pageUrl(page.path, page.bothGames ? {} : { game })}
            aria-current={page.path === litTab && 'page'}
          >
            <page.icon aria-hidden="true" />
            {t(page.title)}
          </a>
        ))}
      </nav>
      <ReviewingSign />
      {current && !current.bothGames && (
        <nav class="segmented" aria-label={t('game.label')}>
          {GAME_NAMES.map((name) => (
            <a key={name} href={pageUrl(current.path, { game: name })} aria-current={name === game}>
              {t(`game.${name}`)}
            </a>
          ))}
        </nav>
      )}
      <IconButton
        icon={sound ? Volume2 : VolumeX}
        label={t('settings.mute')}
        pressed={!sound}
        onClick={() => changeSettings({ sound: !sound })}
      />
      <IconButton icon={Settings} label={t('settings.title')} onClick={() => setSettingsOpen(true)} />
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </header>
  );
}
