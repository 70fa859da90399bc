// Polish. This translation is model-made.

import type { TranslationOf } from '../../texts';
import type en from './en';

export default {
  grade: {
    best: '{{move}} to najlepszy ruch',
    inaccuracy: '{{move}} to niedokładność',
    mistake: '{{move}} to błąd',
    blunder: '{{move}} to poważny błąd',
    giveaway: '{{move}} oddaje figurę za darmo',
  },
  count: {
    inaccuracy: 'Niedokładności',
    mistake: 'Błędy',
    blunder: 'Poważne błędy',
  },
  line: {
    refutation: 'Obalenie',
    better: 'Lepiej',
    solution: 'Rozwiązanie',
    play: 'Pokaż na planszy',
  },
  review: {
    summary: 'Podsumowanie',
    accuracy: 'Dokładność',
    chances: 'Szanse na wygraną',
    running: 'Przeglądam… {{share}}',
    stopped: 'Zatrzymano na {{share}}',
    stop: 'Zatrzymaj',
    goOn: 'Kontynuuj',
    done: 'Przegląd jest gotowy.',
    introduction: 'Przejdź partię ruch po ruchu albo od błędu do błędu i zobacz, co poszło źle.',
    noMoves: 'W tej partii nie ma ruchów do przejrzenia.',
    notYet: 'Ten ruch nie został jeszcze oceniony.',
    alternative: 'Strata jest mała lub żadna. Silnik wybrał {{move}}.',
    nextMistake: 'Następny błąd',
    backToGame: 'Wróć do partii',
    retry: 'Popraw',
    practise: 'Ćwicz',
    report: 'Raport',
    chooseGame: 'Wybierz z biblioteki partię do przejrzenia.',
    retryAll: 'Popraw błędy',
  },
  practice: {
    title: 'Ucz się na błędach',
    back: 'Wróć do przeglądu',
    done: 'Poprawione błędy: {{solved}} z {{total}}.',
  },
  exercise: {
    task: 'Zagrano tu {{move}}. Znajdź lepszy ruch.',
    right: '{{move}} to dobry ruch',
    wrong: '{{move}} to nie ten ruch',
    betterExists: 'Jest lepszy ruch.',
    unaided: 'Za pierwszym razem i bez pomocy.',
    over: 'W tej pozycji nie ma już nic do zagrania.',
    solved: 'Rozwiązane',
    skip: 'Pomiń',
    next: 'Dalej',
  },
  puzzles: {
    left: 'Do rozwiązania: {{number}}',
    solved: 'Rozwiązane: {{number}}',
    comesBack: 'To zadanie będzie wracać, aż rozwiążesz je bez pomocy.',
    allSolved: 'Wszystkie zadania rozwiązane.',
    source: 'Przejrzyj partię, a każdy błąd stanie się zadaniem.',
    repeat: 'Rozwiąż ponownie',
    deleteTitle: 'Usunąć to zadanie?',
  },
  repertoire: {
    youLeft: 'Repertuar ({{side}}): odchodzisz od niego ruchem {{move}}. Jest w nim {{moves}}.',
    opponentLeft: 'Repertuar ({{side}}): przeciwnik odchodzi od niego ruchem {{move}}. Jest w nim {{moves}}.',
    ended: 'Repertuar ({{side}}): wariant kończy się przed {{move}}.',
  },
  guard: {
    question: 'Cofnąć ten ruch?',
    takeBack: 'Cofnij ten ruch',
    playOn: 'Nie cofaj',
  },
} satisfies TranslationOf<typeof en>;
