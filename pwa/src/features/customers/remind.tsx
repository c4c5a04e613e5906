import { BellOff, CalendarDays } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { editCustomer } from '../../data/commands';
import type { CustomerView } from '../../data/use-customers';
import { useProfile } from '../../data/use-profile';
import { formatDate } from '../../i18n/dates';
import { duePaise } from '../../ledger/balance';
import { addDays, isDate } from '../../ledger/dates';
import { formatRupees } from '../../ledger/money';
import { Chip, DateChip } from '../../ui/chip';
import { orToast } from '../../ui/or-toast';
import { SendMessage } from '../../ui/send-message';
import { Sheet } from '../../ui/sheet';
import { useToday } from '../../ui/use-today';
import styles from './customers.module.css';

const DAYS_AHEAD = [3, 7, 30];

/** Sets the day on which the owner is reminded, and words a reminder to send now. */
export function Remind({ customer, onClose }: { customer: CustomerView; onClose: () => void }) {
  const { t } = useTranslation();
  const today = useToday();
  const shop = useProfile()?.businessName ?? '';
  const { reminderDate, balance } = customer;
  const due = balance ? duePaise(balance) : 0;
  const set = (reminderDate: string) => orToast(() => editCustomer(customer.id, { reminderDate }));
  const wording = reminderDate > today ? 'messages.remindBy' : 'messages.remind';

  return (
    <Sheet title={t('customers.reminder.title')} onClose={onClose}>
      <fieldset className={styles.choices}>
        <legend className="section-title">{t('customers.reminder.when')}</legend>
        <div className="cluster">
          {DAYS_AHEAD.map((count) => (
            <Chip key={count} onClick={() => set(addDays(today, count))}>
              {t('customers.reminder.inDays', { days: count })}
            </Chip>
          ))}
          <DateChip
            icon={CalendarDays}
            label={t('customers.reminder.date')}
            text={reminderDate ? formatDate(reminderDate) : t('customers.reminder.pick')}
            chosen={reminderDate !== ''}
            value={reminderDate}
            onChange={(date) => (date === '' || isDate(date)) && void set(date)}
          />
          {reminderDate && (
            <Chip icon={BellOff} onClick={() => set('')}>
              {t('customers.reminder.remove')}
            </Chip>
          )}
        </div>
      </fieldset>
      {due > 0 && (
        <SendMessage
          phone={customer.phone}
          suggested={t(wording, { shop, amount: formatRupees(due), date: formatDate(reminderDate || today) })}
        />
      )}
      {balance && due <= 0 && <p className="muted">{t('customers.reminder.nothingDue')}</p>}
    </Sheet>
  );
}
