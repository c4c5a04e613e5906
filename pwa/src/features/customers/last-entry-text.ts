import { t } from 'i18next';
import { formatShortDate } from '../../i18n/dates';
import { addDays, localDate } from '../../ledger/dates';
import { lastEntryOf, type Balance, type LastEntry } from '../../ledger/entries/balance';
import { isOpening, meaningOfForm, type Meaning } from '../../ledger/entries/meaning';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { formatRupees } from '../../ledger/money/money';
import { MINUTE_MS } from '../../ui/use-today';

/** What an entry can mean in somebody's account. */
type InAccount = Exclude<Meaning, 'counterSale' | 'counterBill' | 'expense'>;

/** It goes by the entry's date. The time of typing says something only if it was typed today, for today. */
function whenText({ date, createdAt }: LastEntry, now: number): string {
  const today = localDate(new Date(now));
  if (date === today) {
    const minutes = Math.ceil((now - Date.parse(createdAt)) / MINUTE_MS);
    // Another device's clock may be ahead of this one's.
    if (minutes < -1 || localDate(new Date(createdAt)) !== today) return t('customers.when.today');
    if (minutes < 1) return t('customers.when.now');
    return minutes < 60
      ? t('customers.when.minutes', { minutes })
      : t('customers.when.hours', { count: Math.floor(minutes / 60) });
  }
  if (date === addDays(today, -1)) return t('customers.when.yesterday');
  if (date > today || date <= addDays(today, -7)) return formatShortDate(date);
  return t('customers.when.weekdays').split(',')[new Date(date).getUTCDay()]!;
}

/** Such as "Took ₹85" and "10 min ago". Null if they have no entry, or while it is not known. */
export function lastEntryText({ balance, kind }: { balance: Balance | null; kind: CustomerKind }, now: number) {
  const last = balance && lastEntryOf(balance);
  if (!last) return null;
  const meaning = meaningOfForm(last.form, kind) as InAccount;
  const amount = formatRupees(last.amountPaise);
  return {
    what: t(`customers.last.${isOpening(meaning) ? 'opening' : meaning}`, { amount }),
    when: whenText(last, now),
  };
}
