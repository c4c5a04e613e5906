import { Bell } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import type { CustomerView } from '../../data/customers/use-customers';
import { formatShortDate } from '../../i18n/dates';
import { reminderState } from '../../ledger/customers/customer-order';
import { formatPhone } from '../../ledger/customers/phone';
import { localDate } from '../../ledger/dates';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { dotted, endRightToLeft } from '../../ledger/text';
import { BookRow } from '../../ui/lists/book-row';
import { BalanceFigure } from '../../ui/display/figure';
import styles from './customer-row.module.css';
import { lastEntryText } from './last-entry-text';

interface Props {
  customer: CustomerView;
  /** From `useMinute`. */
  now: number;
  /** What to show besides a last entry: what tells namesakes apart, or all that is known. */
  contact?: 'brief' | 'full';
  /** Whom the list is of. Anyone else is marked. */
  among?: CustomerKind;
}

function Details({ parts }: { parts: (string | false)[] }) {
  return (
    <span className={styles.details}>
      {parts.map((part, at) => part && <span key={at}>{endRightToLeft(part)} </span>)}
    </span>
  );
}

export const CustomerRow = memo(function CustomerRow({ customer, now, contact, among = 'customer' }: Props) {
  const { t } = useTranslation();
  const { id, name, kind, archived, phone, category, email, createdAt, remindOn } = customer;
  const last = lastEntryText(customer, now);
  const reminder = remindOn && reminderState(remindOn, localDate(new Date(now)));
  const mark = [archived && t('customers.archivedMark'), kind !== among && t(`words.${kind}`)].filter(Boolean);
  const brief = () => [formatPhone(phone), category];
  const full = () => [...brief(), t('customers.added', { date: formatShortDate(createdAt) }), email];
  const isFull = last && contact === 'full';

  return (
    <BookRow
      to={`/customers/${id}`}
      name={name}
      figure={<BalanceFigure of={customer} size="row" />}
      under={isFull && <Details parts={full()} />}
    >
      {mark.length > 0 && <span className={styles.mark}>{dotted(mark)} </span>}
      {last ? <span>{`${last.what} · ${last.when.replaceAll(' ', '\u00a0')} `}</span> : <Details parts={full()} />}
      {last && contact === 'brief' && <Details parts={brief()} />}
      {reminder && (
        <span className={styles[reminder]}>
          <Bell size={13} /> {t(`customers.reminder.${reminder}`, { date: formatShortDate(remindOn) })}
        </span>
      )}
    </BookRow>
  );
});
