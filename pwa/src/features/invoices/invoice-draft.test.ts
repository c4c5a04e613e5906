import { expect, test } from 'vitest';
import { loadTranslator } from '../../i18n/languages';
import { paymentRows } from '../../i18n/invoice-words';
import { closedDayChanges } from '../../ledger/entries/closed-days';
import { entriesOf } from '../../ledger/invoices/entries';
import { namedShares, settlementOf } from '../../ledger/invoices/settlement';
import { lacksBuyerForCredit, shortfallsOf } from '../../ledger/invoices/shortfalls';
import { billFor, sellerOf } from '../../ledger/invoices/sale';
import { saleOf } from '../../ledger/testing/sale';
import { copyOf, correctionOf, reckonCorrection } from './correction-draft';
import { blankDraft, blankLine, recalled, reckon, withTaxIncluded } from './invoice-draft';
import { blankRefund } from './refund-draft';

const SHOP = { businessName: 'Gill Store', gstNumber: '03ZZZPZ0001Z1ZJ', address: 'Main Bazaar', phone: '', state: '' };
const ASHA = { id: '00000000-0000-4000-8000-000000000002', name: 'Asha', address: '', phone: '', gstin: '', state: '' };
const FAN = { name: 'Fan', hsn: '', unit: 'PCS', unitPricePaise: 100_000, rateBp: 1800, pricesIncludeTax: false };
const [THEN, TODAY] = ['2022-03-31', '2022-04-02'];

const draftWith = (line, more = {}) => ({ ...blankDraft(), lines: [{ ...blankLine(), ...line }], ...more });
const totalOf = (draft) => reckon(draft, SHOP, null, TODAY).bill.totals.payablePaise;

function viewOf(paise, terms) {
  const printed = billFor(saleOf(ASHA.id, paise, terms), { dealer: 'regular', seller: sellerOf(SHOP) });
  const invoice = {
    ...printed,
    id: ASHA.id,
    number: 'A/21-22/0001',
    cancelled: false,
    createdAt: `${THEN}T05:00:00.000Z`,
  };
  const duePaise = paise - invoice.paidPaise;
  const settlement = settlementOf(paise, namedShares(invoice, entriesOf(invoice)), duePaise);
  return { invoice, settlement, duePaise, creditedPaise: 0 };
}

test('a GST shop must choose the rate of a new item, and of one that it sold before it registered', () => {
  const faultsWith = (line) => reckon(draftWith(line), SHOP, null, TODAY).faults;
  const salt = { ...FAN, rateBp: 0 };
  expect(faultsWith({ name: 'Salt', price: '20' })).toEqual({ 'lines.0.rateBp': 'bad_rate' });
  expect(faultsWith(recalled({ ...salt, dealer: 'unregistered' }, false))).toEqual({ 'lines.0.rateBp': 'bad_rate' });
  expect(faultsWith({ name: 'Salt', price: '20', rate: '0' })).toEqual({});
  expect(faultsWith(recalled({ ...salt, dealer: 'regular' }, false))).toEqual({});
});

test('a remembered item costs the same with tax included or not, and a typed price stays as typed', () => {
  const ticked = draftWith(recalled(FAN, true), { pricesIncludeTax: true });
  const unticked = { ...ticked, ...withTaxIncluded(ticked, false) };
  expect([ticked, unticked, { ...unticked, ...withTaxIncluded(unticked, true) }].map(totalOf)).toEqual([
    118_000, 118_000, 118_000,
  ]);
  expect(withTaxIncluded(draftWith({ ...recalled(FAN, false), price: '900' }), true).lines[0].price).toBe('900');
});

test('a copy is the same sale today, with its buyer, note and payment', () => {
  const buyer = { name: 'Asha for Gill Farm', address: 'Ward 4', phone: '', gstin: '', state: '' };
  const terms = { buyer, note: 'Leave at the gate', paidPaise: 300, paidMode: 'upi' };
  expect(reckon(copyOf(viewOf(1000, terms)), SHOP, ASHA, TODAY).sale).toMatchObject({ ...terms, date: TODAY });
});

test.for([
  ['1.31', 0, 0],
  ['1.50', 19, 0],
  ['1.13', 0, 18],
])(
  "a walk-in's bill of 1.31 corrected to %s keeps its payment's day, and only the rest moves today",
  ([price, more, refund]) => {
    const view = viewOf(131, { customerId: '', paidPaise: 131, note: 'A note' });
    const draft = correctionOf(view, 'A slip');
    draft.lines[0].price = price;
    const { correction, faults } = reckonCorrection(draft, view, reckon(draft, SHOP, null, TODAY), {
      isSameAccount: true,
      today: TODAY,
    });
    expect(faults).toEqual({});
    expect(correction).toMatchObject({
      sale: { date: THEN, note: 'A note', buyer: view.invoice.buyer },
      ...{ paid: { amountPaise: 131, date: THEN }, more: { amountPaise: more }, refund: { amountPaise: refund } },
    });
  },
);

test("a correction changes a closed day's cash only if the owner restates what was paid then", () => {
  const view = viewOf(131, { customerId: '', paidPaise: 131 });
  const changesWith = (paid) => {
    const draft = correctionOf(view, 'A slip');
    [draft.lines[0].price, draft.correction.paid] = ['1.13', paid];
    const { cash } = reckonCorrection(draft, view, reckon(draft, SHOP, null, TODAY), {
      isSameAccount: true,
      today: TODAY,
    });
    return closedDayChanges(cash.before, cash.after, [{ purpose: 'dayClose', date: THEN }]);
  };
  expect(changesWith('1.31')).toEqual([]);
  expect(changesWith('1.13')).toMatchObject([{ date: THEN, changePaise: -18 }]);
});

test('the copy of a bill that was cancelled as never paid carries no payment', () => {
  const invoice = { ...viewOf(131, { paidPaise: 131 }).invoice, cancelled: true };
  const view = { invoice, settlement: settlementOf(0, [], 0) };
  const draft = correctionOf(view, 'A slip');
  const terms = { isSameAccount: true, today: TODAY };
  expect(reckonCorrection(draft, view, reckon(draft, SHOP, ASHA, TODAY), terms)).toMatchObject({
    owedPaise: 131,
    correction: { paid: { amountPaise: 0 }, more: { amountPaise: 0 } },
  });
});

test('a refund starts in the mode that the bill was paid in', () => {
  expect(blankRefund(viewOf(1000, { paidPaise: 300, paidMode: 'upi' }).settlement, 'cash').mode).toBe('upi');
});

test("a bill's rows name its discount and its refund", async () => {
  const t = await loadTranslator('en');
  const view = viewOf(530, { paidPaise: 300 });
  const [paid] = view.settlement.shares;
  const rowsWith = (entry, creditedPaise) => {
    const shares = [paid, { entry: { ...paid.entry, invoiceId: undefined, ...entry }, paise: entry.amountPaise }];
    const settlement = settlementOf(530 - creditedPaise, shares, 0);
    return paymentRows(t, { ...view, settlement, creditedPaise, duePaise: 0 }).map(
      ({ label, paise }) => `${label} ${paise}`,
    );
  };
  expect(rowsWith({ mode: 'credit', category: 'Discount', amountPaise: 230 }, 0)).toEqual([
    'Paid (Cash) 300',
    'Discount 230',
    'Balance due 0',
  ]);
  expect(rowsWith({ type: 'expense', amountPaise: 100 }, 530)).toEqual([
    ...['Credit notes 530', 'Paid (Cash) 300', 'Refunded (Cash) 100', 'Left in the account 200', 'Balance due 0'],
  ]);
});

test.for([
  [{}, 4_999_999, {}, []],
  [{ unit: '' }, 100, {}, ['needsUnit']],
  [{ unit: '', hsn: '998717' }, 100, {}, []],
  [{}, 5_000_000, {}, ['needsAddress', 'needsState']],
  [{}, 5_000_000, { address: 'Ward 4', state: '03' }, []],
])('an item %j worth %i to a buyer %j lacks %j', ([item, taxablePaise, buyer, lacking]) => {
  const bill = { seller: sellerOf(SHOP), buyer: { ...ASHA, ...buyer }, items: [{ ...FAN, ...item }], taxablePaise };
  expect(shortfallsOf({ ...bill, dealer: 'regular' })).toEqual(lacking);
  expect(shortfallsOf({ ...bill, dealer: 'unregistered' })).toEqual([]);
});

test("a registered shop's credit note needs the buyer's name and address", () => {
  const lacks = (dealer, address) => lacksBuyerForCredit({ dealer, buyer: { ...ASHA, address } });
  expect([lacks('regular', ''), lacks('regular', 'Ward 4'), lacks('unregistered', '')]).toEqual([true, false, false]);
});

test.each(['7318 15 00', '7318.15.00', '૭૩૧૮૧૫૦૦'])('a line takes the HSN %s as the tariff prints it', (hsn) => {
  const { sale, faults } = reckon(draftWith({ name: 'Bolt', price: '5', rate: '18', hsn }), SHOP, null, TODAY);
  expect([sale.items[0].hsn, faults]).toEqual(['73181500', {}]);
});
