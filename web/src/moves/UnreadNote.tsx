import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Unread } from '../api/generated';
import { t } from '../i18n';

/** Says where and why a game's record could not be read. The move list has the text that was left. */
export function UnreadNote({ unread, children }: { unread?: Unread[]; children?: ComponentChildren }): VNode | null {
  const [first] = unread ?? [];
  if (!first) return null;
  const values = { place: `${first.number} ${first.word}`.trim(), why: t(`unread.${first.cause}`) };
  return (
    <p class="unread-note" role="note">
      <TriangleAlert aria-hidden="true" />
      <span>{t(first.variation ? 'unread.variation' : 'unread.game', values)}</span>
      {children}
    </p>
  );
}
