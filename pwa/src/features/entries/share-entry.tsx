import { useTranslation } from 'react-i18next';
import { useCustomer } from '../../data/use-customers';
import { useProfile } from '../../data/use-profile';
import { formatDate } from '../../i18n/dates';
import { balanceText, directionOf } from '../../i18n/money-words';
import { duePaise } from '../../ledger/balance';
import { formatRupees } from '../../ledger/money';
import type { Entry } from '../../ledger/rows';
import { SendMessage } from '../../ui/send-message';
import { Sheet } from '../../ui/sheet';

export function ShareEntry({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const { t } = useTranslation();
  const shop = useProfile()?.businessName ?? '';
  const customer = useCustomer(entry.customerId);
  const lines = [
    t(`messages.${directionOf(entry.type)}`, {
      shop,
      amount: formatRupees(entry.amountPaise),
      date: formatDate(entry.date),
    }),
    entry.note,
    customer?.balance && balanceText('message', duePaise(customer.balance), customer.kind),
  ];
  return (
    <Sheet title={t('entries.shareTitle')} onClose={onClose}>
      {customer !== undefined && (
        <SendMessage phone={customer?.phone ?? ''} suggested={lines.filter(Boolean).join('\n')} />
      )}
    </Sheet>
  );
}
