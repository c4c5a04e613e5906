import { Clock, NotebookPen } from 'lucide-react';
import { memo, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useCustomerEntries, type EntryView } from '../../data/use-entries';
import { formatDay } from '../../i18n/dates';
import { balanceText, directionOf } from '../../i18n/money-words';
import { isDiscount } from '../../ledger/discount';
import { formatRupees } from '../../ledger/money';
import type { Customer, CustomerKind, Entry } from '../../ledger/rows';
import { classNames } from '../../ui/class-names';
import { EmptyState } from '../../ui/empty-state';
import { LoadMore } from '../../ui/load-more';
import { Loading } from '../../ui/loading';
import { useToday } from '../../ui/use-today';
import styles from './entry-history.module.css';
import { entryTags } from './entry-tags';

interface BubbleProps {
  entry: EntryView & { dueAfterPaise: number | null };
  kind: CustomerKind;
  /** Set on the first entry of each day. */
  day?: string;
  onOpen: (entry: Entry) => void;
}

function Bubble({ entry, kind, day, onOpen }: BubbleProps) {
  const { t } = useTranslation();
  const direction = directionOf(entry.type);
  const balance = !entry.deleted && entry.dueAfterPaise !== null && balanceText('running', entry.dueAfterPaise, kind);
  const footing = [entry.waiting && t('entries.waiting'), entry.deleted && t('entries.deleted'), balance];
  return (
    <li className={styles.line}>
      {day && <p className={styles.day}>{day}</p>}
      <div className={classNames(styles.bubble, styles[direction], entry.deleted && styles.deleted)}>
        <div id={`entry-${entry.id}`}>
          <p className={styles.aside}>
            {[...(isDiscount(entry) ? [] : [t(`words.${direction}`)]), ...entryTags(entry, kind)].join(' · ')}
          </p>
          <p className={classNames('amount', styles.amount)}>{formatRupees(entry.amountPaise)}</p>
          {entry.note && <p className={styles.note}>{entry.note}</p>}
          <p className={styles.aside}>
            {entry.waiting && <Clock size={13} />}
            {footing.filter(Boolean).join(' · ')}
          </p>
        </div>
        <button
          type="button"
          aria-label={t('entries.open')}
          aria-describedby={`entry-${entry.id}`}
          onClick={() => onOpen(entry)}
        />
      </div>
    </li>
  );
}

// Each change to the book reads every shown entry afresh, and nearly all come back the same.
const SteadyBubble = memo(Bubble, (a, b) => a.onOpen === b.onOpen && JSON.stringify(a) === JSON.stringify(b));

interface Props {
  customer: Customer;
  withDeleted: boolean;
  onOpen: (entry: Entry) => void;
}

/** A customer's entries as a conversation: the newest at the bottom, and earlier pages as they are scrolled to. */
export function EntryHistory({ customer, withDeleted, onOpen }: Props) {
  const { t } = useTranslation();
  const page = useCustomerEntries(customer.id, { withDeleted });
  const scroller = useRef<HTMLDivElement>(null);
  const newest = page?.entries[0];
  const typedHere = newest?.waiting ? newest.id : null;
  useToday();

  useLayoutEffect(() => {
    if (typedHere) scroller.current?.scrollTo(0, 0);
  }, [typedHere]);

  return (
    <div ref={scroller} className={styles.history}>
      {!page && <Loading />}
      {page && !newest && <EmptyState icon={NotebookPen} title={t('entries.none')} text={t('entries.noneHint')} />}
      {page && newest && (
        <ol aria-label={t('entries.list')}>
          {page.entries.map((entry, at) => (
            <SteadyBubble
              key={entry.id}
              entry={entry}
              kind={customer.kind}
              day={page.entries[at + 1]?.date === entry.date ? undefined : formatDay(entry.date)}
              onOpen={onOpen}
            />
          ))}
        </ol>
      )}
      {page?.hasMore && <LoadMore shown={page.entries.length} onMore={page.loadMore} />}
    </div>
  );
}
