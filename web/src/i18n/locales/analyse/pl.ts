// Polish. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  record: {
    title: 'Tytuł',
    event: 'Turniej',
    date: 'Data',
    collection: 'Kolekcja',
    noCollection: 'Brak',
    tagName: 'Znacznik',
    tagValue: 'Wartość',
    addTag: 'Dodaj znacznik',
    badName: 'Nazwa znacznika musi składać się z liter łacińskich, cyfr i _.',
    takenName: 'Nazwa {{name}} jest już zajęta.',
    done: 'Gotowe',
    tagsChanged: 'Zmieniono dane partii',
  },
  saving: {
    stale: 'Tę partię zmieniono gdzie indziej',
    staleText:
      'Nic nie zapisano. Zapisz swoją wersję jako kopię albo wczytaj tę z biblioteki, a twoja pozostanie niezapisaną analizą.',
    gone: 'Tej partii nie ma już w bibliotece',
    copy: 'Zapisz jako kopię',
    reload: 'Wczytaj ponownie',
    review: 'Zapisać zmiany?',
    reviewText: 'Przegląd dotyczy partii zapisanej w bibliotece.',
    reviewSaved: 'Nie zapisuj',
  },
  versions: {
    none: 'Ta partia nie była jeszcze nadpisywana.',
    about: 'Gdy przywrócisz wersję, obecna trafi na tę listę.',
    name: 'Wersja {{number}}',
    restore: 'Przywróć',
    restored: 'Przywrócono wersję {{number}}',
  },
  explorer: {
    whole: 'Cała biblioteka',
    choose: 'Wybierz partie',
    apply: 'Zastosuj',
    side: 'Kolor',
    text: 'Tytuł, osoba, turniej',
    results: 'Wyniki',
    total: 'Razem',
    none: 'Żadna partia nie dochodzi do tej pozycji.',
    lostCollection: 'Wybrana kolekcja już nie istnieje.',
    all: 'Pokaż w bibliotece',
  },
} satisfies TranslationOf<typeof en>;
