import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { formatDate } from '../../i18n/dates';
import { formatRupees, toPaise } from '../../ledger/money/money';
import { Button } from '../controls/button';
import styles from './closed-days-notice.module.css';
import { Notice } from './notice';

const FEW = 5;

/** The days are the server's: oldest first, with each change in rupees. */
type Props = { days: { date: string; change: number; countedOn: string }[] };

/** Says what an import, its undo or a restore would do to the cash of days that are closed. */
export function ClosedDaysNotice({ days }: Props) {
  const { t } = useTranslation();
  const [isWhole, setWhole] = useState(false);
  const last = days.at(-1);
  if (!last) return null;
  const shown = isWhole ? days : days.slice(0, FEW);
  return (
    <Notice tone="warn">
      <strong>{t('forms.closed.days', { count: days.length })}</strong>
      <dl className={styles.days}>
        {shown.map(({ date, change }) => (
          <div key={date}>
            <dt>{formatDate(date)}</dt>{' '}
            <dd>
              {t(change > 0 ? 'forms.closed.dayMore' : 'forms.closed.dayLess', {
                amount: formatRupees(Math.abs(toPaise(change))),
              })}
            </dd>
          </div>
        ))}
      </dl>
      {shown.length < days.length && (
        <Button variant="quiet" block onClick={() => setWhole(true)}>
          {t('lists.showAll')}
        </Button>
      )}
      <p>{t('forms.closed.countStands', { date: formatDate(last.countedOn) })}</p>
    </Notice>
  );
}
