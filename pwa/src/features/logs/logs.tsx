import { useTranslation } from 'react-i18next';
import { useCustomerLog, useEntryLog } from '../../data/use-logs';
import type { EntryRef } from '../../ledger/rows';
import { LoadMore } from '../../ui/load-more';
import { Loading } from '../../ui/loading';
import { Sheet } from '../../ui/sheet';
import { LogLines } from './log-lines';

export function EntryLog({ entry }: { entry: EntryRef }) {
  const lines = useEntryLog(entry);
  return lines ? <LogLines lines={lines} /> : <Loading />;
}

export function CustomerLog({ customerId, onClose }: { customerId: string; onClose: () => void }) {
  const { t } = useTranslation();
  const log = useCustomerLog(customerId);
  return (
    <Sheet variant="drawer" title={t('logs.title')} onClose={onClose}>
      {!log && <Loading />}
      {log && (log.lines.length > 0 ? <LogLines lines={log.lines} /> : <p className="muted">{t('logs.none')}</p>)}
      {log?.hasMore && <LoadMore shown={log.lines.length} onMore={log.loadMore} />}
    </Sheet>
  );
}
