import { type Signal, signal } from '@preact/signals';

type Fields = Record<string, string | number | boolean>;
/** The values that a field may have, where its type alone does not say. */
type Choices<T> = { [Field in keyof T]?: readonly T[Field][] };

/** Takes from `text` each field that is sound, and the default for the others. */
export function parseStored<T extends Fields>(text: string | null, defaults: T, choices: Choices<T>): T {
  let saved: Partial<Fields> = {};
  try {
    saved = { ...(JSON.parse(text ?? '{}') as Fields) };
  } catch {
    // Damaged: every field falls back.
  }
  const allowed: Partial<Record<string, readonly unknown[]>> = choices;
  const sound = Object.entries(saved).filter(
    ([field, value]) => typeof value === typeof defaults[field] && (allowed[field]?.includes(value) ?? true),
  );
  return { ...defaults, ...Object.fromEntries(sound) };
}

/** A signal that outlives the tab and is shared with other tabs, where the browser allows storage. */
export function stored<T extends Fields>(name: string, defaults: T, choices: Choices<T> = {}): Signal<T> {
  const key = `riverrook.v1.${name}`;
  const value = signal(defaults);
  try {
    value.value = parseStored(localStorage.getItem(key), defaults, choices);
    value.subscribe((fields) => save(key, fields, defaults));
    addEventListener('storage', (event) => {
      if (event.key === key) value.value = parseStored(event.newValue, defaults, choices);
    });
  } catch {
    // Storage is blocked: the value lasts as long as the tab.
  }
  return value;
}

/** Defaults are left out, so that a later release may change them. */
function save(key: string, fields: Fields, defaults: Fields): void {
  const changed = Object.entries(fields).filter(([field, value]) => value !== defaults[field]);
  try {
    localStorage.setItem(key, JSON.stringify(Object.fromEntries(changed)));
  } catch {
    // Storage is full: the value lasts as long as the tab.
  }
}
