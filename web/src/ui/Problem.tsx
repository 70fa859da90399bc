import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { url } from '../api/http';
import { shownGame, visit } from '../app/router';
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
  return (
    <Problem>
      <p role="alert">{errorText(error, shownGame.value)}</p>
      <Button label={t('app.startOver')} look="primary" href={url(visit.value.path, { game: shownGame.value })} />
    </Problem>
  );
}
