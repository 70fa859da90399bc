import { HardDrive, WifiOff, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { send } from '../api/http';
import { connection } from '../api/socket';
import type { Local } from '../api/transport';
import { t } from '../i18n';
import { IconButton } from '../ui/Button';
import { saveFile } from '../ui/files';
import { useDocumentEvent, useInView } from '../ui/hooks';
import { report, toast } from '../ui/notices';

/** What the page must say and do when the application runs in the browser. */
export function LocalNotices({ local }: { local: Local }): VNode {
  const [unkept, fetching, missedTables] = [local.unkept.value, local.fetching.value, local.missedTables.value];
  const [isDismissed, setDismissed] = useState(false);
  const offlineBanner = useInView<HTMLDivElement>(fetching === 'offline');

  useEffect(() => {
    if (missedTables > 0) toast(t('local.noTables'));
  }, [missedTables > 0]);
  useDocumentEvent('click', downloadThroughTransport);
  useDocumentEvent('auxclick', (event) => event.button === 1 && downloadThroughTransport(event));

  return (
    <>
      {unkept && !isDismissed && (
        <div class="banner" role="alert">
          <HardDrive aria-hidden="true" />
          <p>
            {t(`local.${unkept}`)} {t('local.unkept')}
          </p>
          <IconButton icon={X} label={t('common.close')} onClick={() => setDismissed(true)} />
        </div>
      )}
      {connection.value === 'starting' && <progress class="starting" aria-label="Riverrook" />}
      {fetching === 'offline' ? (
        <div ref={offlineBanner} class="banner" role="alert">
          <WifiOff aria-hidden="true" />
          <p>{t('local.noNetwork')}</p>
        </div>
      ) : (
        fetching !== null && (
          <label class="fetching">
            {t('local.fetching')}
            <progress value={fetching} />
          </label>
        )
      )}
    </>
  );
}

/** There is no server behind a link to `/api/`. */
function downloadThroughTransport(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const address = link?.getAttribute('href');
  if (!link || !address?.startsWith('/api/')) return;
  event.preventDefault();
  send('GET', address)
    .then(async (answer) => saveFile(await answer.blob(), link.download))
    .catch(report);
}
