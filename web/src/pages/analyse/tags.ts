import type { GameRecord } from '../../api/generated';

export type Tags = GameRecord['tags'];

/** PGN writes `?`, `????.??.??` or `-` for what is not known. */
export function isKnown(value: string): boolean {
  return /[^?.\s-]/.test(value);
}

/** The first of these tags that has more than a placeholder in it. */
export function tagOf(tags: Tags, ...names: string[]): string | undefined {
  return names.flatMap((wanted) => tags.filter(([name, value]) => name === wanted && isKnown(value)))[0]?.[1];
}

export function playersOf(tags: Tags): string | undefined {
  const [white, black] = [tagOf(tags, 'White', 'Red'), tagOf(tags, 'Black')];
  return (white ?? black) && `${white ?? '?'} – ${black ?? '?'}`;
}

export function titleOf(tags: Tags): string | undefined {
  return tagOf(tags, 'Title', 'ChapterName');
}

export function withTitle(tags: Tags, title: string): Tags {
  if (title === (titleOf(tags) ?? '')) return tags;
  const others = tags.filter(([name]) => name !== 'Title');
  return title ? [...others, ['Title', title]] : others;
}
