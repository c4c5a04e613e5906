// What the GST rules ask of a document and it lacks. None stops the sale: the owner may know better.
import type { InvoiceFields, Item } from './invoice';

/** From this taxable value, an invoice to a buyer with no GSTIN must say who and where they are (Rule 46). */
const NAMED_BUYER_PAISE = 5_000_000;

type Checked = Pick<InvoiceFields, 'dealer' | 'seller' | 'buyer'> & { items: Item[]; taxablePaise: number };

const isService = ({ hsn }: Item) => hsn.startsWith('99');

export function shortfallsOf({ dealer, seller, buyer, items, taxablePaise }: Checked) {
  if (dealer === 'unregistered') return [];
  const taxed = items.filter(({ rateBp }) => rateBp > 0).length;
  const [isLarge, isRegistered] = [taxablePaise >= NAMED_BUYER_PAISE, buyer.gstin !== ''];
  const wanted = {
    needsShopAddress: seller.address === '',
    needsAddress: (isLarge || isRegistered) && !(buyer.name && buyer.address),
    needsState: taxed > 0 && isLarge && !isRegistered && buyer.state === '',
    needsHsn: isRegistered && items.some(({ hsn }) => hsn === ''),
    needsUnit: taxed > 0 && items.some((item) => item.unit.trim() === '' && !isService(item)),
    mixed: isRegistered && taxed > 0 && taxed < items.length,
  };
  return (Object.keys(wanted) as (keyof typeof wanted)[]).filter((name) => wanted[name]);
}

/** A registered seller's credit note must name the buyer and say where they are, whatever its value (Rule 53). */
export function lacksBuyerForCredit({ dealer, buyer }: Pick<InvoiceFields, 'dealer' | 'buyer'>): boolean {
  return dealer !== 'unregistered' && !(buyer.name && buyer.address);
}
