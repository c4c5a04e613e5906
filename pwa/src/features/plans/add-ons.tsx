import { ChartColumn, MessageSquare, ReceiptText } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { readAlertUsage } from '../../data/alerts';
import { useRequest } from '../../data/http/use-request';
import { useInvoicesBetween } from '../../data/invoices/use-invoices';
import { useSavedReports } from '../../data/reports/use-reports';
import { localDate, monthOf } from '../../ledger/dates';
import { isCreditNote } from '../../ledger/invoices/invoice';
import { formatRupees } from '../../ledger/money/money';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { ADD_ON_PAISE } from './prices';

const ADD_ONS = [
  ['sms', MessageSquare],
  ['invoice', ReceiptText],
  ['report', ChartColumn],
] as const;

/** Each add-on's price, and how much of it the shop has used where that is known. */
export function AddOns() {
  const { t } = useTranslation();
  // Only the server knows what it has sent, so offline there is no count of messages.
  const { answer: sent } = useRequest(readAlertUsage);
  const invoices = useInvoicesBetween({ from: `${monthOf(localDate())}-01` })?.filter((bill) => !isCreditNote(bill));
  const reports = useSavedReports();
  const used = {
    sms: sent && t('alerts.thisMonth', { sms: sent.sms, parts: t('alerts.parts', { count: sent.smsParts }) }),
    invoice: invoices && t('plans.addOns.invoice.used', { number: invoices.length }),
    report: reports && t('plans.addOns.report.used', { number: reports.length }),
  };
  return (
    <RowGroup title={t('plans.addOnsTitle')}>
      {ADD_ONS.map(([addOn, icon]) => (
        <ListRow
          key={addOn}
          icon={icon}
          title={t(`plans.addOns.${addOn}.name`)}
          detail={
            <>
              {t(`plans.addOns.${addOn}.price`, { price: formatRupees(ADD_ON_PAISE[addOn]) })}
              <br />
              {used[addOn]}
            </>
          }
        />
      ))}
    </RowGroup>
  );
}
