import { BellOff, CalendarDays } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { formatDate } from '../../i18n/dates';
import { addDays, isDate } from '../../ledger/dates';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { Chip, ChipGroup } from '../../ui/controls/chip';
import { DateChip } from '../../ui/controls/date-chip';
import { useToday } from '../../ui/use-today';

const DAYS_AHEAD = [3, 7, 30];

interface Props {
  kind: CustomerKind;
  /** Empty for no reminder. */
  value: string;
  onChange: (date: string) => void;
  /** Takes the calendar's choices in place of `onChange`. */
  onPick?: (date: string) => void;
}

export function ReminderDate({ kind, value, onChange, onPick = onChange }: Props) {
  const { t } = useTranslation();
  const today = useToday();
  return (
    <ChipGroup legend={t(kind === 'supplier' ? 'round.remindToPay' : 'customers.reminder.when')}>
      {DAYS_AHEAD.map((days) => (
        <Chip key={days} onClick={() => onChange(addDays(today, days))}>
          {t('customers.reminder.inDays', { days })}
        </Chip>
      ))}
      <DateChip
        icon={CalendarDays}
        label={t('customers.reminder.date')}
        text={value ? formatDate(value) : t('customers.reminder.pick')}
        chosen={value !== ''}
        value={value}
        onChange={(date) => (date === '' || isDate(date)) && onPick(date)}
      />
      {value && (
        <Chip icon={BellOff} onClick={() => onChange('')}>
          {t('customers.reminder.remove')}
        </Chip>
      )}
    </ChipGroup>
  );
}
