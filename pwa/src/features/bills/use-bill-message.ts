import type { CustomerBill } from '../../data/bills/read-bills';
import { useProfile } from '../../data/profile/use-profile';
import { useLink } from '../../data/remarks/use-link';
import { billMessage, type BillStyle } from '../../i18n/month-bill-words';
import { useLanguageReady } from '../../i18n/use-language';
import { languageOf } from '../../ledger/customers/language';

/** What all of a month's bills have in common. Each is in its own customer's language. */
export type SharedStyle = Omit<BillStyle, 'language'>;

/** In the customer's own language. There is none while that loads. */
export function useBillMessage(bill: CustomerBill | undefined, billStyle: SharedStyle): string | undefined {
  const shop = useProfile();
  const link = useLink(bill?.id ?? '');
  const language = languageOf(bill?.customer, shop);
  const isReady = useLanguageReady(language);
  return bill && shop && isReady && link !== undefined
    ? billMessage(bill, shop, link, { ...billStyle, language })
    : undefined;
}
