/** A record's tags as the fields of a form, and back. */

import type { GameName } from '../../../api/generated';
import { GAMES } from '../../../game/games';
import { isKnown, type Tags } from '../tags';

/** A PGN writer makes these from the record itself. */
const DERIVED = ['Result', 'FEN', 'SetUp', 'Game', 'Format', 'Variant'];

export interface TagForm {
  /** The title, the two players, the event and the date. */
  usual: Tags;
  others: Tags;
}

export function formOfTags(game: GameName, tags: Tags): TagForm {
  const values = new Map(tags.filter(([name, value]) => isKnown(value) && !DERIVED.includes(name)));
  const usualFirst = GAMES[game].firstColor === 'red' ? 'Red' : 'White';
  const first = ['White', 'Red'].find((name) => values.has(name)) ?? usualFirst;
  const names = ['Title', first, 'Black', 'Event', 'Date'];
  return {
    usual: names.map((name) => [name, values.get(name) ?? '']),
    others: [...values].filter(([name]) => !names.includes(name)),
  };
}

/** Why the tag at `index` of the others cannot be kept. */
export function faultOf({ usual, others }: TagForm, index: number): 'badName' | 'takenName' | undefined {
  const [name, value] = others[index] ?? ['', ''];
  if (!name && !value) return undefined;
  if (!/^[\w+#=:-]+$/.test(name)) return 'badName';
  const earlier = [...usual, ...others.slice(0, index)];
  return DERIVED.includes(name) || earlier.some(([other]) => other === name) ? 'takenName' : undefined;
}

/** Those of the `former` tags that the form does not show stay, unless it now has their names. */
export function tagsOfForm(form: TagForm, former: Tags): Tags {
  const sound = [...form.usual, ...form.others.filter((_, index) => !faultOf(form, index))];
  const typed = new Map(sound.filter(([name, value]) => name && value.trim()));
  const date = typed.get('Date')?.trim() ?? '';
  if (/^\d{4}([-.]\d\d){0,2}$/.test(date)) typed.set('Date', `${date.replaceAll('-', '.')}.??.??`.slice(0, 10));
  const hidden = former.filter(([name, value]) => !typed.has(name) && (DERIVED.includes(name) || !isKnown(value)));
  return [...hidden, ...Array.from(typed, ([name, value]): Tags[number] => [name, value.trim()])];
}
