import { Bell } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import type { CustomerView } from '../../data/customers/use-customers';
import { formatShortDate } from '../../i18n/dates';
import { reminderState } from '../../ledger/customers/customer-order';
import { formatPhone } from '../../ledger/customers/phone';
import { BookRow } from '../../ui/lists/book-row';
import { BalanceFigure } from '../../ui/display/figure';
import styles from './customers.module.css';

export const CustomerRow = memo(function CustomerRow({ customer, today }: { customer: CustomerView; today: string }) {
  const { t } = useTranslation();
  const reminder = reminderState(customer.remindOn, today);
  const details = [
    customer.archived && t('customers.show.archived'),
    customer.kind === 'supplier' && t('words.supplier'),
    formatPhone(customer.phone),
    t('customers.added', { date: formatShortDate(customer.createdAt) }),
  ].filter(Boolean);

  return (
    <BookRow to={`/customers/${customer.id}`} name={customer.name} figure={<BalanceFigure of={customer} size="row" />}>
      <span className={styles.details}>
        {details.map((detail, at) => (
          <span key={at}>{detail} </span>
        ))}
      </span>
      {customer.email && <span className="truncate">{customer.email} </span>}
      {reminder && (
        <span className={styles[reminder]}>
          <Bell size={13} /> {t(`customers.reminder.${reminder}`, { date: formatShortDate(customer.remindOn) })}
        </span>
      )}
    </BookRow>
  );
});
