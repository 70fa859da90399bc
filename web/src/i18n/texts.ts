/** The shape of a set of texts, and of its translations. */

/** Texts by group and name. */
export type Texts = Record<string, Record<string, string>>;

/** i18next picks a key with one of these endings by number, by the side of a piece or by game. */
type Variant = `${string}_${'one' | 'few' | 'many' | 'red' | 'xiangqi'}`;

type Singular<Key> = Key extends `${infer Stem}_${string}` ? Stem : Key;

export type KeyOf<English> = {
  [Group in keyof English & string]: `${Group}.${Singular<keyof English[Group] & string>}`;
}[keyof English & string];

/** Every key of the English texts, with whichever variants the language needs. */
export type TranslationOf<English> = {
  [Group in keyof English]: Record<Exclude<keyof English[Group], Variant>, string> & Record<Variant, string>;
};
