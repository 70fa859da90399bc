import { ChartSpline, ScanSearch } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { pageUrl } from '../app/router';
import { t } from '../i18n';
import { Button } from '../ui/Button';
import type { LiveGame } from './useLiveGame';

/** Where to go from a finished game. The children are further buttons. */
export function Afterwards({ live, children }: { live: LiveGame; children?: ComponentChildren }): VNode {
  const place = { game: live.state.position.game, id: live.state.id };
  return (
    <div class="tools spaced">
      {live.tree.root.children.length > 0 && (
        <Button look="primary" icon={ChartSpline} label={t('play.review')} href={pageUrl('/review', place)} />
      )}
      <Button icon={ScanSearch} label={t('nav.analyse')} href={pageUrl('/analyse', place)} />
      {children}
    </div>
  );
}
