import { t } from 'i18next';
import { formatDate } from '../../i18n/dates';
import type { ClosedDayChange } from '../../ledger/entries/closed-days';
import { isDate, localDate } from '../../ledger/dates';
import { formatRupees } from '../../ledger/money/money';
import { dateDoubt, type DateUse } from '../../ledger/unlikely-dates';
import { ask } from './ask';

interface Save {
  /** The dates that were typed. One that is as it `was` is not asked about again. */
  dates?: { date: string; use: DateUse; was?: string }[];
  /** From `closedCash`. */
  cash?: ClosedDayChange[];
}

/** Asks about an unlikely date, and says when a closed day's cash would change. False if the owner then turns back. */
export async function confirmSave({ dates = [], cash = [] }: Save): Promise<boolean> {
  const today = localDate();
  const doubts = dates.flatMap(({ date, use, was }) => {
    const doubt = date !== was && isDate(date) && dateDoubt(date, use, today);
    return doubt ? t(`forms.date.${doubt}`, { date: formatDate(date), today: formatDate(today) }) : [];
  });
  const changes = cash.map(({ date, changePaise }) =>
    t(changePaise > 0 ? 'forms.closed.more' : 'forms.closed.less', {
      date: formatDate(date),
      amount: formatRupees(Math.abs(changePaise)),
    }),
  );
  const lastCount = cash.at(-1)?.countedOn;
  if (lastCount) changes.push(t('forms.closed.countStands', { date: formatDate(lastCount) }));

  if (doubts.length > 0) {
    const text = [...doubts, ...changes];
    return ask({ title: t('forms.date.title'), text, yes: t('forms.date.keep'), no: t('forms.date.change') });
  }
  return !lastCount || ask({ title: t('forms.closed.title'), text: changes, yes: t('forms.closed.goOn') });
}
