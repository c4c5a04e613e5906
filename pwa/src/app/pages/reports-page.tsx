import { ChartColumn } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import type { EntryView } from '../../data/entries/use-entries';
import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import { EntryRow } from '../../features/entries/entry-row';
import { DrawEntry } from '../../features/reports/behind-sheet';
import { CustomPage } from '../../features/reports/custom-page';
import { DayPage } from '../../features/reports/day-page';
import { PeriodPage } from '../../features/reports/period-page';
import { ReportList } from '../../features/reports/report-list';
import { hasInvoices, hasReports, planLacks } from '../../ledger/plans';
import { REPORT_NAMES } from '../../ledger/reports/choices';
import { ButtonLink } from '../../ui/controls/button';
import { NotInPlan } from '../../ui/lists/not-in-plan';
import { NotYours } from '../../ui/lists/not-yours';
import { openEntry } from '../entry-sheet-state';
import { NotFoundPage } from './not-found-page';

const drawEntry = (entry: EntryView) => <EntryRow entry={entry} onOpen={openEntry} />;

export function ReportsPage() {
  const { t } = useTranslation();
  const shop = useProfile();
  const asked = useParams().name;
  if (!useMay().seeTotals) return <NotYours />;
  if (shop && planLacks(shop, hasReports)) {
    return (
      <NotInPlan icon={ChartColumn} title={t('reports.locked', { plan: t('plans.names.premium') })}>
        {hasInvoices(shop.plan) && <ButtonLink to="/accountant">{t('accountant.title')}</ButtonLink>}
      </NotInPlan>
    );
  }
  if (!asked) return <ReportList />;
  const name = REPORT_NAMES.find((known) => known === asked);
  if (!name) return <NotFoundPage />;
  return (
    <DrawEntry value={drawEntry}>
      {name === 'day' && <DayPage />}
      {name === 'custom' && <CustomPage />}
      {name !== 'day' && name !== 'custom' && <PeriodPage key={name} name={name} />}
    </DrawEntry>
  );
}
