// Polish. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  report: {
    names: 'Najczęstsze nazwiska',
    playedHere: 'Moje partie z silnikiem',
    narrowed: 'Liczą się tylko partie z twojego wyszukiwania.',
    showSearch: 'Pokaż wyszukiwanie',
    choose: 'Wybierz gracza, aby zobaczyć jego mocne i słabe strony. Partie importuje się w bibliotece.',
    review: 'Przejrzyj partie ({{number}})',
    stop: 'Zatrzymaj',
    save: 'Zapisz jako HTML',
    nothingToPractise: 'Te zadania zostały usunięte.',
  },
} satisfies TranslationOf<typeof en>;
