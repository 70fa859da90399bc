import { Keyboard } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { LegalMove } from '../api/generated';
import { t } from '../i18n';
import { useShortcuts } from '../ui/hooks';
import { InlineError } from '../ui/Problem';

interface Props {
  /** One of these is shown as an example. */
  legal: readonly LegalMove[];
  /** Rejects if the move is refused. */
  onMove: (text: string) => Promise<void>;
}

/** Takes a typed move, in any notation that the server reads. */
export function MoveBox({ legal, onMove }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<unknown>(null);
  useShortcuts({ m: () => input.current?.focus() });

  async function submit(box: HTMLInputElement): Promise<void> {
    const text = box.value.trim();
    if (!text) return;
    // Cleared at once, so that a quick typist can begin the next move.
    box.value = '';
    setError(null);
    try {
      await onMove(text);
    } catch (refusal) {
      setError(refusal);
      if (box.value) return;
      box.value = text;
      box.select();
    }
  }

  const example = legal[0]?.text;
  return (
    <form
      class="move-box"
      onSubmit={(event) => {
        event.preventDefault();
        if (input.current) void submit(input.current);
      }}
    >
      <Keyboard aria-hidden="true" />
      <input
        ref={input}
        aria-label={t('moves.box')}
        aria-invalid={error !== null}
        placeholder={example ? t('moves.example', { move: example }) : t('moves.type')}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
        onInput={() => setError(null)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape') currentTarget.blur();
        }}
      />
      <InlineError error={error} />
    </form>
  );
}
