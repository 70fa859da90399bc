import type { VNode } from 'preact';
import artworkCredits from '../../art/credits.txt?url&no-inline';
import { serverInfo } from '../api/socket';
import { GAME_NAMES } from '../game/games';
import { shownLanguage, t, type TextKey } from '../i18n';
import { LANGUAGES } from '../i18n/languages';
import { Dialog } from '../ui/Dialog';
import { Segmented, Select } from '../ui/fields';
import { changeSettings, CHOICES, settings } from './settings';

const SHORTCUTS: [keys: string[], does: TextKey][] = [
  [['←', '→', 'Home', 'End'], 'keys.step'],
  [['↑', '↓'], 'keys.variation'],
  [['M'], 'moves.type'],
  [['F'], 'board.flip'],
  [['B'], 'keys.best'],
  [['C'], 'analyse.comment'],
  [['Delete'], 'analyse.delete'],
  [['E'], 'analyse.explorer'],
  [['P', 'N'], 'keys.games'],
  [['N'], 'keys.mistake'],
];

export function SettingsDialog({ onClose }: { onClose: () => void }): VNode {
  const { language, theme, board, pieces } = settings.value;
  return (
    <Dialog title={t('settings.title')} onClose={onClose}>
      <Select
        label={t('settings.language')}
        value={language}
        options={CHOICES.language}
        name={(code) => (code === 'auto' ? t('settings.auto') : LANGUAGES[code])}
        onChange={(language) => changeSettings({ language })}
      />
      {shownLanguage.value !== 'en' && <p class="aside">{t('settings.modelMade')}</p>}
      <Segmented
        label={t('settings.theme')}
        value={theme}
        options={CHOICES.theme}
        name={(option) => t(`settings.${option}`)}
        onChange={(theme) => changeSettings({ theme })}
      />
      <div class="field-pair">
        <Segmented
          label={t('board.name')}
          value={board}
          options={CHOICES.board}
          name={(option) => t(`settings.${option}`)}
          onChange={(board) => changeSettings({ board })}
        />
        <Segmented
          label={t('settings.pieces')}
          value={pieces}
          options={CHOICES.pieces}
          name={(option) => t(`settings.${option}`)}
          onChange={(pieces) => changeSettings({ pieces })}
        />
        {GAME_NAMES.map((game) => (
          <Select
            key={game}
            label={t(`settings.${game}Notation`)}
            value={settings.value[`${game}Notation`]}
            options={CHOICES[`${game}Notation`]}
            name={(option) => t(option === 'auto' ? 'settings.auto' : `notation.${option}`)}
            onChange={(notation) => changeSettings({ [`${game}Notation`]: notation })}
          />
        ))}
      </div>
      <details>
        <summary>{t('keys.title')}</summary>
        <p class="aside">{t('keys.board')}</p>
        <dl class="shortcuts">
          {SHORTCUTS.map(([keys, does]) => (
            <div key={does}>
              <dt>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{t(does)}</dd>
            </div>
          ))}
        </dl>
      </details>
      <p class="aside">
        Riverrook {serverInfo.value?.version} · GPL-3.0-or-later ·{' '}
        <a href={`${import.meta.env.BASE_URL}licenses.txt`}>{t('settings.libraries')}</a> ·{' '}
        <a href={artworkCredits}>{t('settings.artwork')}</a>
      </p>
    </Dialog>
  );
}
