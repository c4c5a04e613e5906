import { useReport } from '../../data/reports/use-reports';
import { categoryName } from '../../i18n/category-name';
import type { ReportName } from '../../ledger/reports/choices';
import { PeriodPicker, useChoices } from './period-picker';
import { ReportView } from './report-view';

export function PeriodPage({ name }: { name: Exclude<ReportName, 'day' | 'custom'> }) {
  const chosen = useChoices(name === 'credit' ? 'twelveMonths' : 'thisMonth');
  const { today, choices, dates } = chosen;
  const tables = useReport({ name, choices, today, categoryName });
  // Dues are always as they stand today.
  if (name === 'dues') return <ReportView name={name} dates={{ from: today, to: today }} tables={tables} />;
  return <ReportView name={name} dates={dates} tables={tables} controls={<PeriodPicker {...chosen} />} />;
}
