import type { Texts } from '../../texts';

export default {
  report: {
    names: 'Commonest names',
    playedHere: 'My games against the engine',
    narrowed: 'Only the games of your search count.',
    showSearch: 'Show the search',
    choose: 'Choose a player to see what they do well and badly. Games are imported in the library.',
    review: 'Review the games ({{number}})',
    stop: 'Stop',
    save: 'Save as HTML',
    nothingToPractise: 'You have deleted these puzzles.',
  },
} satisfies Texts;
