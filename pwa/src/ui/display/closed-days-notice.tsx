import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { formatDate } from '../../i18n/dates';
import { formatRupees, toPaise } from '../../ledger/money/money';
import { Button } from '../controls/button';
import { Notice } from './notice';

const FEW = 3;

/** The days are the server's: oldest first, with each change in rupees. */
type Props = { days: { date: string; change: number; countedOn: string }[] };

/** Says what an import, its undo or a restore would do to the cash of days that are closed. */
export function ClosedDaysNotice({ days }: Props) {
  const { t } = useTranslation();
  const [isWhole, setWhole] = useState(false);
  const last = days.at(-1);
  if (!last) return null;
  const shown = isWhole ? days : days.slice(0, FEW);
  const showAll = shown.length < days.length && (
    <Button variant="quiet" onClick={() => setWhole(true)}>
      {t('lists.showAll')}
    </Button>
  );
  return (
    <Notice tone="warn" action={showAll}>
      <p>
        <strong>{t('forms.closed.days', { count: days.length })}</strong>
      </p>
      {shown.map(({ date, change }) => (
        <p key={date}>
          {t(change > 0 ? 'forms.closed.more' : 'forms.closed.less', {
            date: formatDate(date),
            amount: formatRupees(Math.abs(toPaise(change))),
          })}
        </p>
      ))}
      <p>{t('forms.closed.countStands', { date: formatDate(last.countedOn) })}</p>
    </Notice>
  );
}
