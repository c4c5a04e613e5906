import { useTranslation } from 'react-i18next';
import { useOwedSince } from '../../data/collect/use-collecting';
import { formatShortDate } from '../../i18n/dates';
import { daysBetween } from '../../ledger/dates';
import { useToday } from '../../ui/use-today';

/** It holds its line while it loads, so that a list does not jump under the finger. */
export function DebtAge({ customerId }: { customerId: string }) {
  const { t } = useTranslation();
  const today = useToday();
  const since = useOwedSince(customerId);
  const count = since ? daysBetween(since.date, today) : 0;
  const known = count > 0 ? t('collect.age', { count }) : t('collect.ageToday');
  const age = since?.orEarlier ? t('round.ageUnknown', { date: formatShortDate(since.date) }) : known;
  return <span className="muted">{since ? age : '\u00a0'} </span>;
}
