import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useSearchParams } from 'react-router-dom';
import { isDate } from '../../ledger/dates';
import { datesOf, queryOf, readChoices, REPORT_PERIODS, type Choices, type Period } from '../../ledger/reports/choices';
import { SelectChip } from '../../ui/controls/chip';
import { DateField } from '../../ui/controls/date-field';
import { useToday } from '../../ui/use-today';
import styles from './reports.module.css';

/** The choices are in the address, so that a reload, or Back from an invoice, finds the same report. */
export function useChoices(usualPeriod?: Period) {
  const today = useToday();
  const choices = readChoices(useLocation().search, usualPeriod);
  const [, setQuery] = useSearchParams();
  const choose = (changed: Partial<Choices>) => setQuery(queryOf({ ...choices, ...changed }), { replace: true });
  return { today, choices, dates: datesOf(choices, today), choose };
}

type Props = ReturnType<typeof useChoices> & { children?: ReactNode };

/** Its children are further chips. */
export function PeriodPicker({ choices, dates, choose, children }: Props) {
  const { t } = useTranslation();
  const label = (period: Period) =>
    period === 'lastQuarter' || period === 'twelveMonths' || period === 'dates'
      ? t(`reports.periods.${period}`)
      : t(`ledger.periods.${period}`);
  const isBackwards = dates.to !== '' && dates.to < dates.from;
  return (
    <>
      <div className="cluster">
        <SelectChip
          icon={CalendarDays}
          label={t('reports.period')}
          value={choices.period}
          options={REPORT_PERIODS.map((value) => ({ value, label: label(value) }))}
          onChange={(period) => choose({ period, ...dates })}
        />
        {children}
      </div>
      {choices.period === 'dates' && (
        <div className={styles.dates}>
          {(['from', 'to'] as const).map((end) => (
            // The field holds its own text, since a year that is half typed is no date yet.
            <DateField
              key={end}
              label={t(`ledger.${end}`)}
              defaultValue={dates[end]}
              error={end === 'to' && isBackwards ? t('ledger.backwards') : null}
              onChange={(value) => (value === '' || isDate(value)) && choose({ [end]: value })}
            />
          ))}
        </div>
      )}
    </>
  );
}
