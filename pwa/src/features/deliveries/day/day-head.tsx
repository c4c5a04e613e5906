import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import { formatShortDate } from '../../../i18n/dates';
import { weekdayName } from '../../../i18n/delivery-words';
import { addDays } from '../../../ledger/dates';
import { weekdayOf } from '../../../ledger/deliveries/schedule';
import { endRightToLeft } from '../../../ledger/text';
import { DateChip } from '../../../ui/controls/date-chip';
import { IconButton } from '../../../ui/controls/icon-button';
import styles from './day.module.css';
import { homeCountOf, loadOf, type Line } from './lines';

/** All that goes out, or once some homes are ticked, what is left. */
function Load({ lines }: { lines: Line[] }) {
  const { t } = useTranslation();
  const left = lines.filter(({ isOpen, quantityMilli }) => isOpen && quantityMilli > 0);
  const isUnderWay = left.length > 0 && lines.some(({ stop }) => stop.mark?.quantityMilli);
  const counted = isUnderWay ? left : lines;
  const count = homeCountOf(counted);
  const parts = [...(count > 0 ? [t('deliveries.homeCount', { count })] : []), ...loadOf(counted)];
  if (isUnderWay) parts[0] = t('deliveries.day.left', { load: parts[0] });
  return parts.map((part, index) => (
    <Fragment key={index}>
      <span>{index < parts.length - 1 ? `${endRightToLeft(part)} ·` : part}</span>{' '}
    </Fragment>
  ));
}

type Props = { date: string; today: string; lines: Line[] | undefined; onGo: (date: string) => void };

export function DayHead({ date, today, lines, onGo }: Props) {
  const { t } = useTranslation();
  const day = date === today ? t('words.today') : weekdayName(weekdayOf(date));
  return (
    <div data-repeatable className={styles.head}>
      <IconButton icon={ChevronLeft} label={t('reports.dayBefore')} onClick={() => onGo(addDays(date, -1))} />
      <DateChip label={t('words.date')} value={date} text={`${day}, ${formatShortDate(date)}`} onChange={onGo} />
      <IconButton icon={ChevronRight} label={t('reports.dayAfter')} onClick={() => onGo(addDays(date, 1))} />
      <p className={styles.load}>{lines && <Load lines={lines} />}</p>
    </div>
  );
}
