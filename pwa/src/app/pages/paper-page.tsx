import { useTranslation } from 'react-i18next';
import { useCustomers, useStandings } from '../../data/customers/use-customers';
import { useMay } from '../../data/held/use-may';
import { CustomerRow } from '../../features/customers/customer-row';
import { PaperForm } from '../../features/paper/paper-form';
import { formatRupees } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { ButtonLink } from '../../ui/controls/button';
import { RowGroup } from '../../ui/lists/list-row';
import { NotYours } from '../../ui/lists/not-yours';
import { PageBar } from '../../ui/page-bar';
import { useMinute } from '../../ui/use-minute';

const LATEST_SHOWN = 10;
const OTHER_TOTALS = ['advance', 'toPay'] as const;

/** Below the form are the last names added, to find one's place in the paper book, and the totals to check against it. */
export function PaperPage() {
  const { t } = useTranslation();
  const may = useMay();
  const now = useMinute();
  const everyone = useCustomers() ?? [];
  const customers = everyone.filter(({ archived }) => !archived);
  const sums = useStandings(customers);
  if (!may.write) return <NotYours />;
  const totals = may.seeTotals &&
    sums && [
      t('paper.soFar', { count: customers.length, amount: formatRupees(sums.toCollect) }),
      ...OTHER_TOTALS.flatMap((name) =>
        sums[name] > 0 ? t(`paper.${name}`, { amount: formatRupees(sums[name]) }) : [],
      ),
    ];
  return (
    <div className="page">
      <PageBar title={t('paper.title')} back="/customers" hideBottomBar />
      <p role="status" className="muted small">
        {customers.length > 0 && totals ? dotted(totals) : t('paper.hint')}
      </p>
      <PaperForm customers={everyone} />
      {customers.length > 0 && (
        <>
          <RowGroup title={t('paper.latest')}>
            <div>
              {customers
                .slice(-LATEST_SHOWN)
                .reverse()
                .map((customer) => (
                  <CustomerRow key={customer.id} customer={customer} now={now} />
                ))}
            </div>
          </RowGroup>
          <ButtonLink to="/customers">{t('customers.seeAll')}</ButtonLink>
        </>
      )}
    </div>
  );
}
