import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CastlingRights, Fault } from '../../api/generated';
import { api } from '../../api/http';
import { useLoaded } from '../../ui/hooks';
import { type Changes, edited, type Setup, withPossibleRights, writtenRights } from './setup';

/** The position in the editor, and what the server says of it. */
export interface Editing {
  setup: Setup;
  /** Takes a position as it is, whatever its faults. */
  replace: (setup: Setup) => void;
  /** Changes the position. Castling rights go with their king or rook. */
  edit: (changes: Changes) => void;
  castling: CastlingRights;
  faults?: Fault[];
  error: unknown;
}

export function useSetup(initial: () => Setup): Editing {
  const [setup, replace] = useState(initial);
  const lastEdit = useRef<Setup>(null);
  function edit(changes: Changes): void {
    lastEdit.current = edited(setup, changes);
    replace(lastEdit.current);
  }

  const { value, error, current } = useLoaded(async () => {
    const castling = await api.castling(setup);
    const mended = setup === lastEdit.current ? withPossibleRights(setup, castling) : setup;
    return { castling, mended, faults: (await api.faults(mended)).faults };
  }, [setup]);
  useLayoutEffect(() => {
    if (current && value) replace(value.mended);
  }, [value]);

  // Until the server answers, the switches follow the FEN's letters.
  const claimed = current && value ? value.castling.claimed : writtenRights(setup.fen);
  const castling = { claimed, possible: value?.castling.possible ?? '' };
  return { setup, replace, edit, castling, faults: value?.faults, error };
}
