import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { ApiError } from '../api/http';
import { pageUrl, shownGame, visit } from '../app/router';
import { t } from '../i18n';
import { errorText } from '../i18n/words';
import { Button } from './Button';
import { useInView } from './hooks';

/** An error beside the control that caused it. */
export function InlineError({ error }: { error: unknown }): VNode | null {
  const paragraph = useInView<HTMLParagraphElement>(error);
  return error ? (
    <p ref={paragraph} class="inline-error" role="alert">
      {errorText(error, shownGame.value)}
    </p>
  ) : null;
}

/** Stands in for a page that cannot be shown. */
export function Problem({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <TriangleAlert aria-hidden="true" />
      {children}
    </div>
  );
}

/** Stands in for a page while it loads, or says why its address cannot be opened. */
export function Pending({ error }: { error: unknown }): VNode | null {
  if (!error) return null;
  // Starting afresh would need room for another game, and the library is where room is made.
  const isFull = error instanceof ApiError && ['too-many-games', 'storage-limit'].includes(error.failure?.code ?? '');
  const [label, path] = isFull ? [t('nav.library'), '/library'] : [t('app.startOver'), visit.value.path];
  return (
    <Problem>
      <p role="alert">{errorText(error, shownGame.value)}</p>
      <Button label={label} look="primary" href={pageUrl(path, { game: shownGame.value })} />
    </Problem>
  );
}
