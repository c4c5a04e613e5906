// A month's bill as its customer reads it, in a message or on paper.
import { foldDeliveries, isFoldable, type GoodsByOrder } from '../ledger/bills/fold';
import type { BillEntry, MonthBill } from '../ledger/bills/month-bill';
import { MEANINGS } from '../ledger/entries/meaning';
import { sumOf } from '../ledger/gst/tax';
import type { ProfileFields } from '../ledger/kinds/profile';
import type { Language } from '../ledger/kinds/rows';
import { groupBy } from '../ledger/maps';
import { formatRupees } from '../ledger/money/money';
import { nameToCustomer, noteToCustomer, withLink } from './customer-words';
import { formatDate, formatMonth } from './dates';
import { deliveriesText } from './fold-words';
import { t } from './translate';

/** `paise` is below zero for what is taken off, which `label` then says. */
export type BillRow = { label: string; paise: number; deliveries?: BillEntry[] };

type BillRows = {
  items: BillRow[];
  /** The sum of the items, if that tells anything. */
  charged?: BillRow;
  /** Old dues, and what was paid. With the items they add up to the total. */
  account: BillRow[];
  total: BillRow;
  later?: BillRow;
};

export type BillStyle = {
  goods: GoodsByOrder;
  language: Language;
  /** A note may be private, so it is told only if the owner asks. */
  showsNotes: boolean;
};

/** Beyond `most` entries, those of one meaning are one row. */
function entryRows(entries: BillEntry[], { language: lng, showsNotes }: BillStyle, most: number): BillRow[] {
  const groups =
    entries.length > most ? [...groupBy(entries, (one) => one.meaning).values()] : entries.map((one) => [one]);
  return groups.map((group) => {
    const entry = group[0]!;
    const name = nameToCustomer(entry.meaning, lng);
    // An invoice's entries have its number for a note.
    const note = (showsNotes || Boolean(entry.invoiceId)) && noteToCustomer(entry, name).replace(/\s+/g, ' ');
    const what =
      group.length > 1
        ? t('bills.told.several', { what: name, number: group.length, lng })
        : `${[name, note].filter(Boolean).join(', ')} (${formatDate(entry.date, lng)})`;
    const paise = sumOf(group, ({ amountPaise }) => amountPaise);
    return MEANINGS[entry.meaning].type === 'expense'
      ? { label: what, paise }
      : { label: t('bills.told.less', { what, lng }), paise: -paise };
  });
}

export function billRows(bill: MonthBill, style: BillStyle, mostEntries = Infinity): BillRows {
  const { oldPaise, chargedPaise, toPayPaise, laterPaise } = bill;
  const lng = style.language;
  const delivered = foldDeliveries(bill.charges.filter(isFoldable)).map(({ entries, amountPaise }) => ({
    label: deliveriesText(entries, style.goods, lng),
    paise: amountPaise,
    deliveries: entries,
  }));
  const others = bill.charges.filter((entry) => !isFoldable(entry));
  const items = [...delivered, ...entryRows(others, style, mostEntries)];
  const old =
    oldPaise > 0
      ? t('bills.told.old', { lng })
      : t('bills.told.less', { what: t('bills.told.oldAdvance', { lng }), lng });
  const account = [
    ...(oldPaise === 0 ? [] : [{ label: old, paise: oldPaise }]),
    ...entryRows(bill.payments, style, mostEntries),
  ];
  return {
    items,
    charged:
      items.length > 1 && account.length > 0
        ? { label: t('bills.told.charged', { lng }), paise: chargedPaise }
        : undefined,
    account,
    total: { label: t(toPayPaise < 0 ? 'bills.told.inYourFavour' : 'bills.told.toPay', { lng }), paise: toPayPaise },
    later: laterPaise > 0 ? { label: t('bills.told.later', { lng }), paise: laterPaise } : undefined,
  };
}

export const billTitle = (month: string, lng: Language) =>
  t('bills.told.title', { month: formatMonth(month, lng), lng });

/** A link that opens WhatsApp can hold only so much, and so can its reader. */
const MOST_IN_MESSAGE = 12;

/** It leaves out the customer's name, as a reminder does. `link` is theirs, or empty. */
export function billMessage(bill: MonthBill, shop: ProfileFields, link: string, style: BillStyle): string {
  const lng = style.language;
  const { items, charged, account, total, later } = billRows(bill, style, MOST_IN_MESSAGE);
  const rows = [...items, charged, ...account, total, later].filter((row) => row !== undefined);
  const wayToPay = shop.upiId ? t('bills.told.upi', { upiId: shop.upiId, lng }) : t('bills.told.atShop', { lng });
  const lines = [
    [shop.businessName, billTitle(bill.month, lng)].filter(Boolean).join(': '),
    ...rows.map(({ label, paise }) => `${label}: ${formatRupees(Math.abs(paise))}`),
    ...(bill.toPayPaise > 0 ? [wayToPay] : []),
  ];
  return withLink(lines.join('\n'), link, lng);
}
