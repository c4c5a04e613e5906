// What needs doing today. Each row is there only while there is something to do.
import { BellRing, Calculator, CloudAlert, Truck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { CustomerView } from '../../data/customers/use-customers';
import { useMay } from '../../data/held/use-may';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { fewNames } from '../../i18n/few-names';
import { ASKED_GROUPS, askedPaiseOf, SILENT_DAYS, type RoundGroup } from '../../ledger/collect/round';
import { sumOf } from '../../ledger/gst/tax';
import { formatRupees } from '../../ledger/money/money';
import type { DayFigures } from '../../ledger/reports/day-figures';
import { ListRow } from '../../ui/lists/list-row';
import styles from './dashboard.module.css';

type Round = Record<RoundGroup, CustomerView[]>;

export function ToDo({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <section aria-label={t('dashboard.toDo')} className={`card ${styles.toDo}`}>
      {children}
    </section>
  );
}

export function AttentionRow() {
  const { t } = useTranslation();
  const { attention, fileCards } = useSyncStatus();
  if (attention === 0) return null;
  const count = attention - fileCards;
  return (
    <ListRow
      icon={CloudAlert}
      title={count > 0 ? t('dashboard.attention', { count }) : t('dashboard.attentionFiles')}
      detail={t('dashboard.attentionHint')}
      to="/attention"
    />
  );
}

/** The same people, and so the same sum, as at the head of the round. */
export function AskRow({ round }: { round: Round }) {
  const { t } = useTranslation();
  const { seeTotals } = useMay();
  const people = ASKED_GROUPS.flatMap((group) => round[group]);
  const count = people.length;
  if (count === 0) return null;
  const title = seeTotals
    ? t('dashboard.askFor', { count, amount: formatRupees(sumOf(people, askedPaiseOf)) })
    : t('dashboard.ask', { count });
  const reasons = ASKED_GROUPS.filter((group) => round[group].length > 0).map((group) =>
    t(`dashboard.why.${group}`, { number: round[group].length, days: SILENT_DAYS }),
  );
  return <ListRow icon={BellRing} title={title} detail={reasons.join(', ')} to="/collect" />;
}

export function PayRow({ round: { toPay } }: { round: Round }) {
  const { t } = useTranslation();
  if (toPay.length === 0) return null;
  return (
    <ListRow
      icon={Truck}
      title={t('dashboard.pay', { count: toPay.length })}
      detail={fewNames(toPay.map(({ name }) => name))}
      to="/collect"
    />
  );
}

export function CloseDayRow({ day: { count, drawerPaise }, onOpen }: { day: DayFigures; onOpen: () => void }) {
  const { t } = useTranslation();
  if (count === 'none') return null;
  // No drawer holds less than nothing: the book then lacks some cash that came in.
  const isKnown = drawerPaise !== null && drawerPaise >= 0;
  return (
    <ListRow
      icon={Calculator}
      title={t(count === 'due' ? 'reports.close.title' : 'dashboard.countAgain')}
      detail={isKnown ? t('dashboard.drawer', { amount: formatRupees(drawerPaise) }) : t('dashboard.countDrawer')}
      onClick={onOpen}
    />
  );
}
