import '@fontsource-variable/inter/wght.css';
import 'chessgroundx/assets/chessground.base.css';
import 'virtual:piece-sets.css';
import './styles/index.css';

import { effect } from '@preact/signals';
import { render } from 'preact';
import { stayConnected } from './api/socket';
import { App } from './app/App';
import { pageAt } from './app/pages';
import { keepReviewing } from './app/reviewing';
import { startRouter } from './app/router';
import { language, settings } from './app/settings';
import { loadLanguage, shownLanguage } from './i18n';
import { ignoreSecondClicks } from './ui/doubleClicks';
import { report } from './ui/notices';

effect(() => {
  const { theme, board, pieces } = settings.value;
  Object.assign(document.documentElement.dataset, { theme, board, pieces });
  document.documentElement.lang = shownLanguage.value;
});

void stayConnected();
ignoreSecondClicks();
startRouter((path) => pageAt(path) !== undefined);

// Waiting for the first language spares its readers a flash of English.
await loadLanguage(language.value).catch(report);
language.subscribe((code) => void loadLanguage(code).catch(report));
keepReviewing();
render(<App />, document.body);
