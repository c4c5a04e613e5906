import { CalendarDays, FileText, MessageCircle, ReceiptText, RotateCcw, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import type { MonthBills } from '../../data/bills/read-bills';
import { useBills } from '../../data/bills/use-bills';
import { changeQueue, takeBack, useSendQueues } from '../../data/collect/send-queues';
import { commit } from '../../data/commands';
import { useMay } from '../../data/held/use-may';
import { formatMonth } from '../../i18n/dates';
import { billableMonths } from '../../ledger/bills/months';
import { billQueueName, monthUnderWay } from '../../ledger/bills/progress';
import { NEW_QUEUE, type SendQueue } from '../../ledger/collect/send-queue';
import { Button } from '../../ui/controls/button';
import { SelectChip } from '../../ui/controls/chip';
import { Checkbox } from '../../ui/controls/field';
import { EmptyState } from '../../ui/lists/empty-state';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { Loading } from '../../ui/lists/loading';
import { VirtualList } from '../../ui/lists/virtual-list';
import { ask } from '../../ui/overlays/ask';
import { orToast } from '../../ui/overlays/or-toast';
import { ToastDock } from '../../ui/overlays/toast';
import { PageBar } from '../../ui/page-bar';
import { useToday } from '../../ui/use-today';
import { BillRow } from './bill-row';
import { AllBillsPdf, BillQueue, OneBill } from './bill-sheets';
import { BillTotals } from './bill-totals';
import styles from './bills.module.css';
import { ServerRow, useServerBills } from './server-row';
import { DaysToCome, UnmarkedDays } from './unmarked-days';
import { AREA, HOMES, useBilling } from './use-billing';

type Props = MonthBills & { month: string; queue: SendQueue; monthChip: ReactNode };

function Billing({ month, bills, goods, queue, monthChip }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const [server, setServer] = useServerBills(month, bills);
  const { who, hasHomes, areas, lines, ticked, left, steps } = useBilling(bills, queue, server?.alerts);
  const [sheet, setSheet] = useState<'queue' | 'pdf'>();
  const [openedId, setOpenedId] = useState<string>();
  const opened = bills.find(({ id }) => id === openedId);
  const billStyle = { goods, showsNotes: queue.showsNotes };
  const name = billQueueName(month);
  const skipped = steps.filter(({ way }) => way === 'skipped');

  const change = (to: (now: SendQueue) => Partial<SendQueue>) => void orToast(() => commit(changeQueue, name, to));
  const tick = (ids: string[], isTicked: boolean) =>
    change(({ picked }) => ({ picked: { ...picked, ...Object.fromEntries(ids.map((id) => [id, isTicked])) } }));

  async function start() {
    if (left.length === 0) await commit(takeBack, name, skipped);
    setSheet('queue');
  }

  async function startAgain() {
    if (await ask({ title: t('bills.again'), text: t('bills.againText'), yes: t('bills.again') }))
      await commit(takeBack, name, steps);
  }

  const whoOptions = [
    { value: '', label: t('bills.who.all') },
    ...(hasHomes ? [{ value: HOMES, label: t('bills.who.homes') }] : []),
    ...areas.map((area) => ({ value: AREA + area.key, label: area.name })),
  ];
  const header = (
    <div className={styles.header}>
      <div className="cluster">
        {monthChip}
        {whoOptions.length > 1 && (
          <SelectChip
            icon={Users}
            label={t('bills.who.label')}
            chosen={who !== ''}
            value={who}
            options={whoOptions}
            onChange={(chosen) => change(() => ({ who: chosen }))}
          />
        )}
      </div>
      <UnmarkedDays month={month} />
      <DaysToCome month={month} />
      {lines.length === 0 && (
        <EmptyState
          icon={ReceiptText}
          title={t('bills.none', { month: formatMonth(month) })}
          text={t('bills.noneHint')}
        />
      )}
      {lines.length > 0 && may.seeTotals && <BillTotals month={month} bills={ticked} />}
      {ticked.length > 0 && (
        <RowGroup>
          {server && may.manage && <ServerRow month={month} left={left} known={server} onKnown={setServer} />}
          <ListRow icon={FileText} title={t('bills.pdf.title')} onClick={() => setSheet('pdf')} />
          {steps.length > 0 && (
            <ListRow icon={RotateCcw} title={t('bills.again')} onClick={() => void orToast(startAgain)} />
          )}
        </RowGroup>
      )}
      {lines.length > 0 && (
        <div className={styles.ticks}>
          <Checkbox
            label={t('bills.tickAll')}
            checked={ticked.length === lines.length}
            onChange={(isTicked) =>
              tick(
                lines.map(({ id }) => id),
                isTicked,
              )
            }
          />
          <Checkbox
            label={t('collect.statement.notes')}
            checked={queue.showsNotes}
            onChange={(showsNotes) => change(() => ({ showsNotes }))}
          />
        </div>
      )}
    </div>
  );

  const count = left.length || skipped.length;
  return (
    <>
      <VirtualList
        className={styles.list}
        label={t('bills.title')}
        items={lines}
        header={header}
        row={(line) => (
          <BillRow line={line} onTick={(isTicked) => tick([line.id], isTicked)} onOpen={() => setOpenedId(line.id)} />
        )}
      />
      <ToastDock />
      {ticked.length > 0 && (
        <div className={styles.footer}>
          {count > 0 ? (
            <Button block variant="primary" icon={MessageCircle} onClick={() => void orToast(start)}>
              {steps.length > 0 ? t('bills.goOn', { number: count }) : t('bills.send', { count })}
            </Button>
          ) : (
            <p className="muted">{t('bills.allDone')}</p>
          )}
        </div>
      )}
      {sheet === 'queue' && <BillQueue {...{ month, left, steps, billStyle }} onClose={() => setSheet(undefined)} />}
      {sheet === 'pdf' && <AllBillsPdf {...{ month, billStyle }} bills={ticked} onClose={() => setSheet(undefined)} />}
      {opened && <OneBill bill={opened} billStyle={billStyle} onClose={() => setOpenedId(undefined)} />}
    </>
  );
}

function Month({ queues }: { queues: Partial<Record<string, SendQueue>> }) {
  const { t } = useTranslation();
  const today = useToday();
  const [query, setQuery] = useSearchParams();
  // Chosen once, so that neither midnight nor a step changes the month under an open queue.
  const [first] = useState(() => monthUnderWay(queues, today));
  const months = billableMonths(today);
  const month = months.find((one) => one === query.get('month')) ?? first;
  const found = useBills(month);
  if (!found) return <Loading text={found === null ? t('collect.downloading') : undefined} />;

  const monthChip = (
    <SelectChip
      icon={CalendarDays}
      label={t('bills.month')}
      value={month}
      options={months.map((value) => ({ value, label: formatMonth(value) }))}
      onChange={(chosen) => setQuery({ month: chosen }, { replace: true })}
    />
  );
  return <Billing key={month} {...found} {...{ month, monthChip }} queue={queues[billQueueName(month)] ?? NEW_QUEUE} />;
}

export function BillsPage() {
  const { t } = useTranslation();
  const queues = useSendQueues();
  return (
    <>
      <PageBar title={t('bills.title')} back="/collect" hideBottomBar />
      {queues ? <Month queues={queues} /> : <Loading />}
    </>
  );
}
