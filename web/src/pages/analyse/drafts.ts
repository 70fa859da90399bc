/** Analyses and changes that are not in the library. The browser keeps each until it is saved there or deleted. */

import { signal } from '@preact/signals';
import type { SavedStudy } from './study';

export interface Draft extends SavedStudy {
  draft: string;
}

const PREFIX = 'riverrook.v1.draft.';
/** A shorter line with nothing added to it is played again sooner than it is found in a list. */
const FEWEST_MOVES = 10;

/** Counts the changes to the drafts, so that a list of them is drawn again. */
export const draftChanges = signal(0);

export function isWorthKeeping({ stored, record: { comment, nodes, tags } }: SavedStudy): boolean {
  if (stored || tags.length > 0) return true;
  const hasFork = new Set(nodes.map(({ parent }) => parent)).size < nodes.length;
  return nodes.length >= FEWEST_MOVES || hasFork || Boolean(comment) || nodes.some((node) => node.comment);
}

/** Every state has a name of its own, so that two tabs that go on from one draft do not write over each other. */
export function newDraftName(): string {
  return `${Date.now()}.${Math.random().toString(36).slice(2)}`;
}

export function dateOf({ draft }: Draft): Date {
  return new Date(parseInt(draft, 10));
}

/** Whether the browser took it: its storage may be full or blocked. */
export function keepDraft(draft: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + draft.draft, JSON.stringify(draft));
  } catch {
    return false;
  }
  draftChanges.value = draftChanges.peek() + 1;
  return true;
}

/** Only for a draft that was kept, which shows that there is a storage. */
export function deleteDraft(name: string): void {
  localStorage.removeItem(PREFIX + name);
  draftChanges.value = draftChanges.peek() + 1;
}

/** The latest first. */
export function listDrafts(): Draft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const latestFirst = keys.sort().reverse();
    return latestFirst.map((key) => JSON.parse(localStorage.getItem(key) ?? '') as Draft);
  } catch {
    return [];
  }
}

addEventListener('storage', () => draftChanges.value++);
