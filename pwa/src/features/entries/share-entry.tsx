import { useTranslation } from 'react-i18next';
import { noteContact } from '../../data/collecting';
import { useCustomer } from '../../data/use-customers';
import { useProfile } from '../../data/use-profile';
import { formatDate } from '../../i18n/dates';
import { balanceText, directionOf } from '../../i18n/money-words';
import { useLanguageReady } from '../../i18n/use-language';
import { duePaise } from '../../ledger/balance';
import { isDiscount } from '../../ledger/discount';
import { formatRupees } from '../../ledger/money';
import type { Entry } from '../../ledger/rows';
import { orToast } from '../../ui/or-toast';
import { SendMessage } from '../../ui/send-message';
import { Sheet } from '../../ui/sheet';

export function ShareEntry({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const { t } = useTranslation();
  const shop = useProfile();
  const customer = useCustomer(entry.customerId);
  const lng = customer?.language || shop?.language || 'en';
  const ready = useLanguageReady(lng);
  const lines = [
    t(`messages.${isDiscount(entry) ? 'discount' : directionOf(entry.type)}`, {
      lng,
      shop: shop?.businessName ?? '',
      amount: formatRupees(entry.amountPaise),
      date: formatDate(entry.date, lng),
    }),
    entry.note,
    customer?.balance && balanceText('message', duePaise(customer.balance), customer.kind, lng),
  ];
  return (
    <Sheet title={t('entries.shareTitle')} onClose={onClose}>
      {customer !== undefined && ready && (
        <SendMessage
          phone={customer?.phone ?? ''}
          suggested={lines.filter(Boolean).join('\n')}
          onOpen={(way) => customer && void orToast(() => noteContact(customer.id, way))}
        />
      )}
    </Sheet>
  );
}
