import type { Texts } from '../../texts';

export default {
  record: {
    title: 'Title',
    event: 'Event',
    date: 'Date',
    collection: 'Collection',
    noCollection: 'None',
    tagName: 'Tag',
    tagValue: 'Value',
    addTag: 'Add a tag',
    badName: 'A tag needs a name of Latin letters, digits and _.',
    takenName: 'The name {{name}} is already in use.',
    done: 'Done',
    tagsChanged: 'The tags were changed',
  },
  saving: {
    stale: 'This game was changed elsewhere',
    staleText:
      'Nothing was saved. Save your version as a copy, or load the library’s and keep yours as an unsaved analysis.',
    gone: 'This game is no longer in the library',
    copy: 'Save as a copy',
    reload: 'Reload',
    review: 'Save the changes?',
    reviewText: 'A review is of the game as the library has it.',
    reviewSaved: 'Don’t save',
  },
  versions: {
    none: 'This game has never been saved over.',
    about: 'When you bring a version back, the present one joins this list.',
    name: 'Version {{number}}',
    restore: 'Bring back',
    restored: 'Version {{number}} is back',
  },
  explorer: {
    whole: 'Whole library',
    choose: 'Choose the games',
    apply: 'Apply',
    side: 'Playing as',
    text: 'Title, name or event',
    results: 'Results',
    total: 'Total',
    none: 'No game reaches this position.',
    lostCollection: 'The chosen collection no longer exists.',
    all: 'Show in the library',
  },
} satisfies Texts;
