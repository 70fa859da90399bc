import { transport } from '#transport';
import { WifiOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { connection, serverInfo } from '../api/socket';
import { t } from '../i18n';
import { Button } from '../ui/Button';
import { Notices } from '../ui/notices';
import { Problem } from '../ui/Problem';
import { Header } from './Header';
import { LocalNotices } from './LocalNotices';
import { pageAt } from './pages';
import { pageUrl, visit } from './router';

export function App(): VNode {
  const { path, serial } = visit.value;
  const page = pageAt(path);
  const title = t(page?.title ?? 'app.noPage');
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => void (document.title = `${title} · Riverrook`), [title]);
  // As after a real page load, the keyboard and a screen reader go on from the top of the new page.
  useLayoutEffect(() => {
    if (serial > 0) main.current?.focus({ preventScroll: true });
  }, [serial]);

  return (
    <>
      <Header current={page} />
      <main ref={main} tabIndex={-1}>
        <h1 class="unseen">{title}</h1>
        {connection.value === 'lost' && (
          <p class="offline" role="alert">
            <WifiOff aria-hidden="true" />
            {t('app.offline')}
          </p>
        )}
        {transport.local && <LocalNotices local={transport.local} />}
        {page ? (
          serverInfo.value && <page.View key={serial} visit={visit.value} />
        ) : (
          <Problem>
            <p>{title}</p>
            <Button label={t('nav.play')} look="primary" href={pageUrl('/play')} />
          </Problem>
        )}
        <Notices />
      </main>
    </>
  );
}
