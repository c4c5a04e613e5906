import { NotebookPen } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useOpenCheques } from '../../data/cheques/use-cheques';
import { useRound } from '../../data/collect/use-collecting';
import { useCustomers } from '../../data/customers/use-customers';
import { useDue } from '../../data/deliveries/use-due';
import type { LedgerLine } from '../../data/entries/read-folded';
import { useRecentLines } from '../../data/entries/use-entries';
import { useInbox } from '../../data/held/inbox';
import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import { useRemarks } from '../../data/remarks/use-remarks';
import { useDayFigures } from '../../data/reports/use-day-figures';
import { useShopFigures } from '../../data/reports/use-totals';
import { RecoveryOffer } from '../../features/account/recovery-offer';
import { ChequesRow, DueChequeRows } from '../../features/cheques/cheque-rows';
import { ChartCard } from '../../features/dashboard/chart-card';
import { Places } from '../../features/dashboard/shortcuts';
import { TodayFigures, Totals } from '../../features/dashboard/summary';
import { AskRow, AttentionRow, CloseDayRow, PayRow, ToDo } from '../../features/dashboard/to-do';
import { DeliveriesRow } from '../../features/deliveries/ways-in';
import { LedgerRow } from '../../features/entries/ledger-row';
import { InboxRow, OwnRequestsRow } from '../../features/held/request-rows';
import { InstallOffer } from '../../features/install/install-offer';
import { RemarkRows } from '../../features/remarks/remark-rows';
import { FirstCredit } from '../../features/start/first-credit';
import { TeamDayRow } from '../../features/team-day/team-day-row';
import { classNames } from '../../ui/class-names';
import { ButtonLink } from '../../ui/controls/button';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { useToday } from '../../ui/use-today';
import { openEntry, startEntry } from '../entry-sheet-state';
import { PlainHttpNotice } from '../frame/plain-http-notice';
import { startJob } from '../jobs/job-state';
import { useMayCloseDay } from '../jobs/use-may-close-day';
import { BringBook } from './bring-book';
import styles from './dashboard-page.module.css';
import { DashboardSearch } from './dashboard-search';

const RECENT_SHOWN = 5;

function Recent({ entries, isComplete }: { entries: LedgerLine[]; isComplete: boolean }) {
  const { t } = useTranslation();
  const may = useMay();
  return (
    <section aria-label={t('dashboard.recent')} className={`card ${styles.rows}`}>
      <h2>{t('dashboard.recent')}</h2>
      {entries.map((entry) => (
        <LedgerRow key={entry.id} line={entry} onOpen={openEntry} />
      ))}
      {entries.length === 0 && !isComplete && <Loading text={t('collect.downloading')} />}
      {entries.length === 0 && isComplete && (
        <EmptyState
          icon={NotebookPen}
          title={t('dashboard.noRecent')}
          text={may.write ? t('dashboard.noRecentHint') : undefined}
        >
          <ButtonLink to="/customers">{t('customers.seeAll')}</ButtonLink>
        </EmptyState>
      )}
    </section>
  );
}

function Today({ hasCustomers }: { hasCustomers: boolean }) {
  const may = useMay();
  const user = useProfile();
  const mayCloseDay = useMayCloseDay();
  const today = useToday();
  const day = useDayFigures(today);
  const round = useRound(today);
  const recent = useRecentLines(RECENT_SHOWN);
  const shop = useShopFigures();
  const inbox = useInbox();
  const remarks = useRemarks();
  const cheques = useOpenCheques();
  const due = useDue(today);
  // All at once, so that no row arrives late and moves another from under a finger.
  if (day === undefined || round === undefined || inbox.count === undefined || !recent || !shop || !remarks)
    return null;
  if (!cheques) return null;
  if (due === undefined) return null;
  const isEmpty = day !== null && !hasCustomers && recent.length === 0;

  return (
    <div className={classNames(styles.column, styles.split)}>
      <div className={styles.column}>
        {isEmpty && may.write && <FirstCredit onAdded={(id) => startEntry('expense', { id, kind: 'customer' })} />}
        {!isEmpty && may.seeTotals && <TodayFigures day={day} />}
        <ToDo>
          <AttentionRow />
          {due && <DeliveriesRow due={due} today={today} />}
          {round && <AskRow round={round} />}
          {round && <PayRow round={round} />}
          <DueChequeRows cheques={cheques} today={today} />
          {may.manage && <RemarkRows remarks={remarks} />}
          {may.own ? <InboxRow {...inbox} /> : <OwnRequestsRow />}
          {day && mayCloseDay && <CloseDayRow day={day} onOpen={() => startJob({ name: 'closeDay' })} />}
        </ToDo>
        {isEmpty && <BringBook />}
        <Places />
        <ChequesRow cheques={cheques} />
        <PlainHttpNotice />
        <InstallOffer />
        {user && <RecoveryOffer user={user} />}
        {may.seeTotals && <Totals shop={shop} />}
        <TeamDayRow />
      </div>
      <div className={styles.column}>
        {may.seeTotals && <ChartCard />}
        <Recent entries={recent} isComplete={day !== null} />
      </div>
    </div>
  );
}

/** The head and the ways to a customer need only the customers, so they do not wait for the rest. */
export function DashboardPage() {
  const customers = useCustomers();
  if (!customers) return <Loading />;
  return (
    <div className="page page-wide">
      <DashboardSearch customers={customers}>
        <Today hasCustomers={customers.length > 0} />
      </DashboardSearch>
    </div>
  );
}
