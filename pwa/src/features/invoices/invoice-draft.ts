// An invoice as it is being typed. Fields hold their text, so that a mistake stays on screen to be mended.
import { newId } from '../../data/store/ids';
import { isInUse, type Tray } from '../../data/files/tray';
import { draftKey } from '../../data/drafts/tab';
import type { RememberedItem } from '../../data/invoices/use-invoices';
import { BahiError } from '../../ledger/bahi-error';
import { plainHsn } from '../../ledger/identifiers';
import {
  isInterState,
  type Dealer,
  type Invoice,
  type Item,
  type PaidMode,
  type Party,
} from '../../ledger/invoices/invoice';
import { nameKey } from '../../ledger/items/keys';
import { groupedRupees, parseOptionalRupees } from '../../ledger/money/money';
import { formatPercent, parsePercent, parseQuantity } from '../../ledger/money/quantity';
import type { ProfileFields } from '../../ledger/kinds/profile';
import type { Customer } from '../../ledger/kinds/customer';
import {
  checkPayable,
  dealerOf,
  faultsOf,
  isSoundItem,
  sellerOf,
  usualDueDate,
  usualPlaceOfSupply,
  type Faults,
  type Sale,
} from '../../ledger/invoices/sale';
import { portion, priceItems } from '../../ledger/gst/tax';
import { asPrintedBy } from '../../ledger/purchases/buying';
import type { BillKind } from '../../ledger/purchases/purchase';
import { trim } from '../../ledger/text';
import type { RefundDraft } from './refund-draft';

export const DRAFTS = { invoice: draftKey('invoice'), purchase: draftKey('purchase') };

type Listed = Pick<Item, 'itemId' | 'name' | 'unit'>;

export type LineDraft = Record<'id' | 'name' | 'quantity' | 'unit' | 'price' | 'rate' | 'hsn' | 'discount', string> & {
  /** The remembered item that it was filled from. */
  source?: RememberedItem;
  /** The row of the shop's list that it was taken from. */
  listed?: Listed;
};

/** The wrong invoice that a draft replaces, and what was really paid with it. */
export type CorrectionDraft = Record<'id' | 'reason' | 'paid' | 'paidOn', string> & {
  paidMode: PaidMode;
  refund: RefundDraft;
};

/** What a supplier's bill has besides. Until `hasGst` is chosen, it goes by whether they have a GSTIN. */
export type PurchaseDraft = Record<'number' | 'printed', string> &
  Record<'claimsTax' | 'paidToday', boolean> & { hasGst?: boolean };

export const BLANK_PURCHASE: PurchaseDraft = { number: '', printed: '', claimsTax: true, paidToday: false };

export const kindOfDraft = ({ purchase }: InvoiceDraft): BillKind => (purchase ? 'purchase' : 'invoice');

export type InvoiceDraft = Record<'id' | 'customerId' | 'placeOfSupply' | 'deliveryAddress' | 'note', string> & {
  /** Empty for the day that it is issued on. */
  date: string;
  /** Only if it was typed. Otherwise it follows the date and the customer's credit days. */
  dueDate?: string;
  /** What was typed over the customer's own details, or the supplier's. */
  buyer: Partial<Party>;
  lines: LineDraft[];
  /** Lines that can be brought back, the latest last, with where each stood. */
  removed?: { line: LineDraft; place: number }[];
  discount: string;
  pricesIncludeTax: boolean;
  roundToRupee: boolean;
  payment: 'none' | 'part' | 'full';
  paid: string;
  paidMode: PaidMode;
  correction?: CorrectionDraft;
  purchase?: PurchaseDraft;
  tray?: Tray;
};

export function blankLine(): LineDraft {
  return { id: newId(), name: '', quantity: '1', unit: '', price: '', rate: '', hsn: '', discount: '' };
}

/** A shop prices and rounds as it did last time. */
export function blankDraft(last?: Pick<Invoice, 'pricesIncludeTax' | 'roundToRupee'>): InvoiceDraft {
  return {
    ...{ id: newId(), customerId: '', buyer: {}, date: '', placeOfSupply: '', deliveryAddress: '', note: '' },
    ...{ lines: [blankLine()], discount: '', payment: 'none', paid: '', paidMode: 'cash' },
    pricesIncludeTax: last?.pricesIncludeTax ?? false,
    roundToRupee: last?.roundToRupee ?? false,
  };
}

export const isBlank = (line: LineDraft) => trim(line.name + line.price) === '';

export const isWorthKeeping = (draft: InvoiceDraft | undefined) =>
  Boolean(draft?.lines.some((line) => !isBlank(line))) || isInUse(draft?.tray);

export const percentText = (bp: number) => formatPercent(bp).slice(0, -1);

/** Its price is put on this invoice's footing, with tax or without. */
export function recalled(item: RememberedItem, pricesIncludeTax: boolean) {
  const scale = (withTax: boolean) => 10_000 + (withTax ? item.rateBp : 0);
  const paise = portion(item.unitPricePaise, scale(pricesIncludeTax), scale(item.pricesIncludeTax));
  // A listed item with no price is not free.
  const price = paise === 0 && item.itemId ? '' : groupedRupees(paise);
  // A shop that charged no tax then has never chosen its rate.
  const rate = item.rateBp > 0 || item.dealer === 'regular' ? percentText(item.rateBp) : '';
  return { name: item.name, unit: item.unit, hsn: item.hsn, rate, price, source: item, listed: listedAs(item) };
}

export const listedAs = ({ itemId, name, unit }: Listed) => (itemId ? { itemId, name, unit } : undefined);

/** Two bags of an item that is listed by the kilo are not two of it. */
export function isInOtherUnit({ listed, unit }: LineDraft): boolean {
  return Boolean(listed?.unit && trim(unit) && nameKey(listed.unit) !== nameKey(unit));
}

/** A line is its item for as long as it has that item's name and unit. */
export function itemIdOn(line: LineDraft): string | undefined {
  const { listed, name } = line;
  return listed && nameKey(listed.name) === nameKey(name) && !isInOtherUnit(line) ? listed.itemId : undefined;
}

/** A price that was typed stays as typed. One that was remembered moves to the new footing, so the item costs the same. */
export function withTaxIncluded(draft: InvoiceDraft, pricesIncludeTax: boolean): Partial<InvoiceDraft> {
  const moved = (line: LineDraft) => {
    const before = line.source && recalled(line.source, draft.pricesIncludeTax);
    const isAsRecalled = before?.price === line.price && before.rate === line.rate;
    return isAsRecalled && line.source ? { ...line, price: recalled(line.source, pricesIncludeTax).price } : line;
  };
  const removed = draft.removed?.map(({ line, place }) => ({ line: moved(line), place }));
  return { lines: draft.lines.map(moved), removed, pricesIncludeTax };
}

/** Zero is an amount here, and what cannot be read is NaN, which every rule refuses. */
export function paiseIn(text: string): number {
  return parseOptionalRupees(text) ?? NaN;
}

/** A field that this kind of shop does not see counts for nothing, whatever an older draft holds. */
function itemIn(line: LineDraft, dealer: Dealer): Item {
  return {
    name: line.name,
    unit: line.unit,
    ...(itemIdOn(line) && { itemId: itemIdOn(line) }),
    hsn: dealer === 'unregistered' ? '' : plainHsn(line.hsn),
    quantityMilli: parseQuantity(line.quantity) ?? NaN,
    unitPricePaise: trim(line.price) === '' ? NaN : paiseIn(line.price),
    rateBp: dealer === 'regular' ? (parsePercent(line.rate) ?? NaN) : 0,
    discountBp: parsePercent(trim(line.discount) || '0') ?? NaN,
  };
}

function buyerIn(draft: InvoiceDraft, customer: Customer | null, dealer: Dealer): Party {
  const { name = '', address = '', phone = '', gstin = '', state = '' } = { ...customer, ...draft.buyer };
  return { name, address, phone, ...(dealer === 'unregistered' ? { gstin: '', state: '' } : { gstin, state }) };
}

/** What a draft comes to as it stands: its figures over the lines that are sound, its sale, and all that is wrong with it. */
export function reckon(draft: InvoiceDraft, shop: ProfileFields, customer: Customer | null, today: string) {
  const dealer = dealerOf(shop);
  return reckonUnder(
    { dealer, seller: sellerOf(shop), buyer: buyerIn(draft, customer, dealer) },
    draft,
    customer,
    today,
  );
}

type Heading = Pick<Invoice, 'dealer' | 'seller' | 'buyer'> & { printedPaise?: number };

/** The same, between any two parties. */
export function reckonUnder(heading: Heading, draft: InvoiceDraft, customer: Customer | null, today: string) {
  const { dealer, seller, buyer, printedPaise } = heading;
  const filled = draft.lines.filter((line) => !isBlank(line));
  const { customerId, roundToRupee, paidMode, note } = draft;
  const dueDate = customerId && !draft.purchase && (draft.dueDate || usualDueDate(draft.date || today, customer));
  const sale: Sale = {
    ...{ customerId, roundToRupee, paidMode, note, date: draft.date || today, paidPaise: 0 },
    ...(dueDate && { dueDate }),
    buyer,
    deliveryAddress: dealer === 'regular' ? draft.deliveryAddress : '',
    placeOfSupply: dealer === 'regular' ? draft.placeOfSupply : '',
    pricesIncludeTax: dealer === 'regular' && draft.pricesIncludeTax,
    items: filled.map((line) => itemIn(line, dealer)),
    discountPaise: paiseIn(draft.discount),
  };
  const usualPlace = usualPlaceOfSupply(seller, { ...sale.buyer, gstin: trim(sale.buyer.gstin) });
  const placeOfSupply = sale.placeOfSupply || usualPlace;
  const terms = { ...sale, interState: isInterState({ seller, placeOfSupply }) };
  const counted = sale.items.map((item) => ({ ...item, name: '-', hsn: '', unit: '', rateBp: item.rateBp || 0 }));
  const sound = counted.map((item) => (isSoundItem(item) ? item : { ...item, ...NOTHING }));

  const faults: Faults = {};
  const tryTo = <T>(work: () => T) => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof BahiError)) throw error;
      faults[error.field ?? 'lines'] = error.code;
    }
  };
  const priced =
    tryTo(() => priceItems(sound, { ...terms, discountPaise: sale.discountPaise || 0 })) ??
    tryTo(() => priceItems(sound, { ...terms, discountPaise: 0 })) ??
    priceItems([], { ...terms, discountPaise: 0 });
  if (printedPaise !== undefined && counted.every(isSoundItem))
    priced.totals = tryTo(() => asPrintedBy(priced.totals, printedPaise)) ?? priced.totals;
  const payment = customerId === '' && !draft.purchase ? 'full' : draft.payment;
  const paidNow = { none: 0, part: paiseIn(draft.paid) || NaN, full: priced.totals.payablePaise }[payment];
  const paid = draft.correction ? 0 : paidNow;
  sale.paidPaise = paid;
  const own = faultsOf(sale);
  // A line that cannot be read counts as nothing, and the total is not to blame for that.
  if (counted.every(isSoundItem)) tryTo(() => checkPayable({ ...priced, paidPaise: paid }));
  return {
    dealer,
    sale,
    filled,
    payment,
    usualPlace,
    faults: { ...faults, ...own },
    bill: { ...priced, seller, placeOfSupply },
  };
}

const NOTHING = { quantityMilli: 0, unitPricePaise: 0, rateBp: 0, discountBp: 0 };

export type Reckoning = ReturnType<typeof reckon>;

/** What the parts of the editor share. */
export interface InvoiceForm extends Reckoning {
  draft: InvoiceDraft;
  change: (fields: Partial<InvoiceDraft> | ((draft: InvoiceDraft) => Partial<InvoiceDraft>)) => void;
  /** A fault is told once Issue has been tried, or at once with `early`. */
  errorOf: (field: string, early?: boolean) => string | undefined;
}
