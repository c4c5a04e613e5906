import { t } from 'i18next';
import type { Dealer } from '../../../ledger/invoices/invoice';
import type { ItemFields } from '../../../ledger/kinds/item';
import { formatPercent } from '../../../ledger/money/quantity';
import { dotted } from '../../../ledger/text';

/** `Plus 5% GST · HSN 1701`: as much as concerns this kind of shop. */
export function priceTerms({ salePricePaise, priceIncludesTax, rateBp, hsn }: ItemFields, dealer: Dealer): string {
  const rate = formatPercent(rateBp);
  return dotted([
    salePricePaise === 0 && t('items.noPrice'),
    dealer === 'regular' && rateBp > 0 && t(priceIncludesTax ? 'items.withTax' : 'items.plusTax', { rate }),
    dealer !== 'unregistered' && hsn && `HSN ${hsn}`,
  ]);
}
