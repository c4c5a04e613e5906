import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { useDayBook } from '../../data/reports/use-reports';
import { formatDay } from '../../i18n/dates';
import { addDays, isDate } from '../../ledger/dates';
import { DateChip } from '../../ui/controls/date-chip';
import { IconButton } from '../../ui/controls/icon-button';
import { useToday } from '../../ui/use-today';
import { DayClose } from './day-close';
import { ReportView } from './report-view';
import styles from './reports.module.css';

export function DayPage() {
  const { t } = useTranslation();
  const today = useToday();
  const [query, setQuery] = useSearchParams();
  const asked = query.get('date') ?? '';
  const date = isDate(asked) ? asked : today;
  const day = useDayBook(date);
  const go = (to: string) => isDate(to) && setQuery({ date: to }, { replace: true });

  const controls = (
    <div data-repeatable className={styles.days}>
      <IconButton icon={ChevronLeft} label={t('reports.dayBefore')} onClick={() => go(addDays(date, -1))} />
      <DateChip icon={CalendarDays} label={t('words.date')} value={date} text={formatDay(date)} onChange={go} />
      <IconButton icon={ChevronRight} label={t('reports.dayAfter')} onClick={() => go(addDays(date, 1))} />
    </div>
  );
  const notes = day?.closes.flatMap(({ note }) => note || []);
  return (
    <ReportView
      name="day"
      dates={{ from: date, to: date }}
      tables={day && day.tables}
      notes={notes}
      controls={controls}
    >
      {day && (date <= today || day.closes.length > 0) && <DayClose key={date} date={date} day={day} />}
    </ReportView>
  );
}
