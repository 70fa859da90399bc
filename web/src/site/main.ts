/** What the static site runs besides the page's own `main.tsx`. */

import { send } from '../api/http';
import { workOffline } from './offline';

declare global {
  interface Window {
    /** The site has no server to ask, so this is how the console and the tests reach its API. */
    riverrook: { send: typeof send };
  }
}

window.riverrook = { send };
workOffline();
