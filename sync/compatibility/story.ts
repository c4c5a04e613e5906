// The invented shop in every release's files. expected.ts has the figures that it comes to.
import { PNG } from 'pngjs';
import { addReport } from '../../pwa/src/data/reports/saved-reports';
import { readItemList } from '../../pwa/src/data/items/read-items';
import { addItem, editItem } from '../../pwa/src/data/items/write-items';
import { readCheques } from '../../pwa/src/data/cheques/read-cheques';
import { addCheque, editCheque } from '../../pwa/src/data/cheques/write-cheques';
import { readRemarks } from '../../pwa/src/data/remarks/read-remarks';
import { answerRemark } from '../../pwa/src/data/remarks/write-remarks';
import { addCount, removeCount } from '../../pwa/src/data/stock/write-counts';
import { itemIdOf } from '../../pwa/src/ledger/items/item-id';
import { deleteRow } from '../../pwa/src/data/store/write-rows';
import { save, type WriteTx } from '../../pwa/src/data/store/queue';
import { mergeCustomers } from '../../pwa/src/data/customers/merge-customers';
import { addCustomer, editCustomer } from '../../pwa/src/data/customers/write-customers';
import { addEntry, deleteEntry, editEntry, restoreEntry } from '../../pwa/src/data/entries/write-entries';
import { readOrderMonth } from '../../pwa/src/data/deliveries/read-day';
import { readOrders } from '../../pwa/src/data/deliveries/read-orders';
import { markStops, undoMarks, unmarkStops } from '../../pwa/src/data/deliveries/write-marks';
import {
  addOrder,
  editOrder,
  liftPauses,
  pauseOrders,
  removeChanges,
  setTerms,
} from '../../pwa/src/data/deliveries/write-orders';
import { attach, removeAttachment } from '../../pwa/src/data/files/write-attachments';
import { readAttachmentsOf } from '../../pwa/src/data/files/read-attachments';
import { sha256Of } from '../../pwa/src/data/files/sha256';
import { storeFile, storeThumbnail } from '../../pwa/src/data/files/stored-files';
import type { Book } from '../../pwa/src/data/store/book';
import { cancelInvoice } from '../../pwa/src/data/invoices/correct-invoices';
import { issueCreditNote, issueInvoice } from '../../pwa/src/data/invoices/write-invoices';
import { editProfile } from '../../pwa/src/data/profile/write-profile';
import type { EntryType } from '../../pwa/src/ledger/kinds/entry';
import { recordPurchase } from '../../pwa/src/data/purchases/write-purchases';
import { buyingOf } from '../../pwa/src/ledger/testing/buying';
import { saleOf } from '../../pwa/src/ledger/testing/sale';
import { sayOnLink } from '../simulator/harness/visitor';
import { IMPORTED } from './expected';
import type { Member, Phone } from './member';

export const id = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
export const [ASHA, GURPREET, RAMESH, OLD, BALU, KAVYA, TWIN] = [id(1), id(2), id(3), id(4), id(5), id(6), id(7)];
const [TAXED_INVOICE, CREDIT_NOTE, MISTAKEN_INVOICE, UNSENT_INVOICE] = [id(21), id(22), id(23), id(24)];
const [DAY_CLOSE, CUSTOM_REPORT, UNSENT_CLOSE] = [id(31), id(32), id(33)];
const [CHEQUE, UNSENT_CHEQUE, BOUNCED_CHEQUE, STOPPED_CHEQUE] = [id(71), id(72), id(73), id(74)];
const [SUGAR_SALE, SUGAR_PURCHASE] = [id(25), id(64)];
const [OPENING_STOCK, RECOUNT] = [id(81), id(82)];
const [ORDER, UNSENT_ORDER, CURD_ORDER, MONTHLY_ORDER] = [id(41), id(42), id(43), id(44)];
export const date = '2026-04-10';

/** A phone's clock, which stands at so many minutes past half past ten on that day. */
export const clockAt = (minutes: number) => () => Date.parse(`${date}T05:00:00.000Z`) + minutes * 60_000;

export function entry(customerId: string, type: EntryType, amountPaise: number, note: string) {
  return { customerId, type, amountPaise, note, category: 'General' };
}

export const pictureOf = (width: number) => new Uint8Array(PNG.sync.write(new PNG({ width, height: 8 })));

export async function keepPhoto(book: Book, name: string, width: number) {
  const bytes = pictureOf(width);
  const sha256 = await sha256Of(bytes);
  await storeFile(book, sha256, bytes);
  await storeThumbnail(book, sha256, new Blob([pictureOf(4)], { type: 'image/png' }));
  return { sha256, contentType: 'image/png', size: bytes.length, name } as const;
}

/** Every kind of row, on the phone and the server alike. It gives the entries that are changed later. */
export async function keepBook(owner: Member, phone: Phone) {
  const { book, sync } = phone;
  await sync();
  const [slip, blurred] = [await keepPhoto(book, 'slip.png', 16), await keepPhoto(book, 'blurred.png', 17)];
  const { soap, tea, ...changedLater } = await save(book, async (tx) => {
    const shop = { businessName: 'Example Kirana', gstNumber: '03ZZZPZ0001Z1ZJ', upiId: 'example@bank' };
    await editProfile(tx, { ...shop, onboarded: true, language: 'pa', plan: 'free' });
    await addCustomer(tx, ASHA, { name: 'Asha Example', phone: '9000000001', reminderDate: '2026-05-01' });
    await addCustomer(tx, GURPREET, { name: 'ਗੁਰਪ੍ਰੀਤ ਨਮੂਨਾ', phone: '9000000002' });
    await addCustomer(tx, RAMESH, { name: 'रमेश नमूना', kind: 'supplier' });
    await addCustomer(tx, OLD, { name: 'Old Example' });
    await editCustomer(tx, OLD, { archived: true });

    const itemId = await addItem(tx, { name: 'Sugar', unit: 'KGS', salePricePaise: 4500, barcode: '8901234567890' });
    await addCount(tx, OPENING_STOCK, { itemId, quantityMilli: 50_000, unitCostPaise: 3900, cause: 'opening' });

    await addEntry(tx, id(11), entry(ASHA, 'expense', 12_345_650, 'Atta, "fine"'));
    await addEntry(tx, id(12), entry(RAMESH, 'income', 500_000, 'चीनी'));
    const mistyped = await addEntry(tx, id(13), entry(GURPREET, 'expense', 5800, 'Tea'));
    const tea = await editEntry(tx, mistyped, { amountPaise: 8500 });
    const salt = await deleteEntry(tx, await addEntry(tx, id(14), entry(GURPREET, 'expense', 4000, 'Salt')), 'Twice');
    const payment = await addEntry(tx, id(15), entry(ASHA, 'income', 20_000, 'Payment'));
    const milk = await addEntry(tx, id(16), entry('', 'expense', 1999, 'Milk'));
    const soap = await addEntry(tx, id(17), entry(ASHA, 'expense', 700, 'Soap'));

    const sale = saleOf(ASHA, 100_000, { date });
    await issueInvoice(tx, TAXED_INVOICE, { ...sale, items: sale.items.map((item) => ({ ...item, rateBp: 500 })) });
    const credit = { extent: { amountPaise: 10_500 }, reason: 'Damp', refundPaise: 0, refundMode: 'cash' } as const;
    await issueCreditNote(tx, CREDIT_NOTE, TAXED_INVOICE, credit);
    await issueInvoice(tx, MISTAKEN_INVOICE, saleOf(ASHA, 30_000, { date }));
    await recordPurchase(
      tx,
      id(60),
      buyingOf(ASHA, 40_040, { date, number: 'बिल 7', printedPaise: 40_000, paidPaise: 500 }),
    );
    await issueCreditNote(tx, id(61), id(60), { ...credit, extent: { amountPaise: 4000 } });
    await recordPurchase(tx, id(62), buyingOf(ASHA, 9000, { date }));
    await addReport(tx, DAY_CLOSE, {
      purpose: 'dayClose',
      date,
      countedPaise: 18_000,
      expectedPaise: 18_001,
      note: 'A paisa short',
    });
    await addReport(tx, CUSTOM_REPORT, { purpose: 'custom', name: 'By UPI', query: 'period=thisMonth&mode=upi' });
    await editCustomer(tx, ASHA, { creditDays: 30 });
    await addCheque(tx, CHEQUE, { customerId: ASHA, type: 'income', amountPaise: 40_000, number: '004512', date });
    await attach(tx, { entryId: id(11) }, [slip]);
    await attach(tx, { invoiceId: TAXED_INVOICE }, [blurred]);
    const milkOrder = { customerId: OLD, name: 'दूध', unit: 'l', quantityMilli: 1500, ratePaise: 6000, startDate: date };
    await addOrder(tx, ORDER, milkOrder);
    await pauseOrders(tx, await readOrders(tx.tables), '2026-04-20', '');
    await pauseOrders(tx, await readOrders(tx.tables), '2026-04-15', '2026-04-16');
    const [stop] = await readOrderMonth(tx.tables, ORDER, '2026-04').then((stops) => stops.slice(9));
    await markStops(tx, [{ stop: stop!, quantityMilli: 0 }]);
    return { salt, payment, milk, soap, tea };
  });
  await sync();
  await loseAnEditInARecovery(owner, phone);
  await trade(phone);
  await takeBackSlips(phone);
  const helper = await (await owner.invite('Mohan', 'helper')).phone(undefined, clockAt(5));
  await deliver(phone, helper);
  await save(helper.book, (tx) => editEntry(tx, tea, { amountPaise: 500 }));
  await helper.sync();

  // This edit loses to the deletion, and waits under Needs attention.
  await owner.call(`DELETE /ledger/transactions/${soap.id}`, { reason: 'Returned' });
  await save(book, (tx) => editEntry(tx, soap, { amountPaise: 900 }));
  await addWhatOnlyTheServerMakes(owner);
  await sync();
  await save(book, async (tx) => answerRemark(tx, await questionOn(tx, id(15)), 'Yes'));
  await sync();
  return changedLater;
}

/** The server goes back in time, and is told another address before the phone brings its own back. */
async function loseAnEditInARecovery(owner: Member, { book, sync }: Phone): Promise<void> {
  const rewind = await owner.server.database.dumpShop(owner.user.shopId);
  await save(book, (tx) => editCustomer(tx, RAMESH, { address: 'Old Mandi' }));
  await sync();
  await rewind();
  await owner.call(`PUT /customers/customers/${RAMESH}`, { address: 'New Mandi' });
  await sync();
}

/** Gives a value to the fields that a plain kirana leaves empty. */
async function trade({ book, sync }: Phone): Promise<void> {
  const pdf = new TextEncoder().encode('%PDF-1.4\n1 0 obj\n<<>>\nendobj\ntrailer\n<<>>\n%%EOF\n');
  const order = {
    sha256: await sha256Of(pdf),
    contentType: 'application/pdf',
    size: pdf.length,
    name: 'order.pdf',
  } as const;
  await storeFile(book, order.sha256, pdf);
  const misplaced = await save(book, async (tx) => {
    await editProfile(tx, {
      ...{ phone: '9000000000', address: '1 Example Road', state: '03', about: 'Since 1998' },
      ...{ udyamNumber: 'UDYAM-PB-00-0000001', businessType: 'Retail', category: 'Grocery' },
      ...{
        bankHolder: 'Example Kirana',
        bankName: 'Example Bank',
        bankAccount: '000123456789',
        bankIfsc: 'ABCD0001234',
      },
      ...{ billTerms: 'No returns after a week', logoOnBills: true },
      ...{ usesCheques: true, usesStock: true, usesDeliveries: true },
      ...{ reminderTemplateTa: '{name}, நிலுவை {amount}', reminderTemplateHiLatn: '{amount} baaki hai' },
    });
    const buyer = {
      name: 'காவ்யா மாதிரி',
      address: '2 Example Lane',
      phone: '9000000006',
      gstin: '06ZZZFZ0003Z1ZW',
      state: '06',
    };
    await addCustomer(tx, KAVYA, {
      ...{ ...buyer, email: 'kavya@example.com', category: 'Hotel', language: 'ta' },
      ...{ creditLimitPaise: 500_000, creditDays: 15, lastContact: `call ${date}T04:00:00.000Z` },
    });
    // An entry brings an archived customer back.
    await addCustomer(tx, TWIN, { name: 'Kavya Example' });
    await editCustomer(tx, TWIN, { archived: true });
    await addEntry(tx, id(19), { ...entry(TWIN, 'expense', 3000, 'Ghee'), takenBy: 'Her son' });
    await attach(tx, { entryId: id(19) }, [order]);
    await mergeCustomers(tx, TWIN, KAVYA);

    const itemId = itemIdOf('Sugar');
    const tax = { hsn: '1701', rateBp: 500 };
    await editItem(tx, (await readItemList(tx.tables))[0]!, { ...tax, costPricePaise: 3900, lowStockMilli: 5000 });
    await addItem(tx, { name: 'Gur', salePricePaise: 6000, priceIncludesTax: true, archived: true });
    const sugar = { ...tax, itemId, name: 'Sugar', unit: 'KGS' };
    await issueInvoice(
      tx,
      SUGAR_SALE,
      saleOf(KAVYA, 0, {
        ...{ date, buyer, deliveryAddress: 'The back gate', note: 'By van', roundToRupee: true },
        ...{ discountPaise: 100, paidPaise: 1400, paidMode: 'upi' },
        items: [{ ...sugar, quantityMilli: 2000, unitPricePaise: 4500, discountBp: 1000 }],
      }),
    );
    await addEntry(tx, id(20), { ...entry(KAVYA, 'income', 2000, 'Part'), mode: 'bank', paymentFor: SUGAR_SALE });
    await recordPurchase(
      tx,
      SUGAR_PURCHASE,
      buyingOf(RAMESH, 0, {
        ...{ date, number: 'GT/118', dealer: 'regular', claimsTax: true, pricesIncludeTax: true, note: 'Two sacks' },
        seller: { name: 'रमेश नमूना', address: '', phone: '', gstin: '04ZZZPZ0002Z1ZG', state: '04' },
        buyer: { name: 'Example Kirana', address: '', phone: '', gstin: '03ZZZPZ0001Z1ZJ', state: '03' },
        items: [{ ...sugar, quantityMilli: 10_000, unitPricePaise: 3780, discountBp: 0 }],
      }),
    );
    await addEntry(tx, id(26), {
      ...entry(RAMESH, 'expense', 7800, 'Advance'),
      mode: 'cash',
      forPurchase: SUGAR_PURCHASE,
    });

    const cheque = { date: '2026-04-08', bank: 'Example Bank', note: 'By hand' };
    await addCheque(tx, BOUNCED_CHEQUE, {
      ...cheque,
      customerId: KAVYA,
      type: 'income',
      amountPaise: 5000,
      number: '777',
    });
    await addCheque(tx, STOPPED_CHEQUE, {
      ...cheque,
      customerId: RAMESH,
      type: 'expense',
      amountPaise: 1200,
      number: '778',
    });
    for (const [chequeId, status] of [
      [BOUNCED_CHEQUE, 'bounced'],
      [STOPPED_CHEQUE, 'cancelled'],
    ] as const) {
      const cleared = await editCheque(tx, await chequeOf(tx, chequeId), {
        status: 'cleared',
        statusDate: '2026-04-09',
      });
      await editCheque(tx, cleared, { status, statusDate: date });
    }
    return await addEntry(tx, id(27), entry(GURPREET, 'expense', 2500, 'Besan'));
  });
  await sync();
  await save(book, (tx) => editEntry(tx, misplaced, { customerId: KAVYA, date: '2026-03-31' }));
}

/** Rows that are cancelled or removed on the server too, and not only in the outbox. */
async function takeBackSlips({ book, sync }: Phone): Promise<void> {
  const wrong = await keepPhoto(book, 'wrong.png', 15);
  await save(book, async (tx) => {
    await issueInvoice(tx, id(28), saleOf(KAVYA, 1100, { date, pricesIncludeTax: true }));
    await recordPurchase(tx, id(65), buyingOf(RAMESH, 1300, { date, number: 'M-2' }));
    await addCount(tx, id(83), { itemId: itemIdOf('Sugar'), date, quantityMilli: 1000, cause: 'counted' });
    await addReport(tx, id(34), { purpose: 'dayClose', date: '2026-04-09', countedPaise: 100 });
    await attach(tx, { entryId: id(12) }, [wrong]);
  });
  await sync();
  await save(book, async (tx) => {
    for (const billId of [id(28), id(65)]) await cancelInvoice(tx, billId, 'A slip');
    await removeCount(tx, id(83));
    await deleteRow(tx, 'report', id(34));
    await removeAttachment(tx, (await readAttachmentsOf(tx.tables, [id(12)])).get(id(12))![0]!);
  });
}

const chequeOf = async ({ tables }: WriteTx, chequeId: string) =>
  (await readCheques(tables)).find(({ id }) => id === chequeId)!;
const orderOf = async ({ tables }: WriteTx, orderId: string) =>
  (await readOrders(tables)).find(({ id }) => id === orderId)!;
const questionOn = async ({ tables }: WriteTx, on: string) =>
  (await readRemarks(tables)).find(({ entryId }) => entryId === on)!;
const curdOn = async ({ tables }: WriteTx, day: number) =>
  (await readOrderMonth(tables, CURD_ORDER, '2026-04'))[day - 1]!;

/** Both phones mark the 2nd and the 3rd, and the helper takes back the 3rd. The owner marks the 4th by mistake. */
async function deliver(owners: Phone, helpers: Phone): Promise<void> {
  await save(owners.book, async (tx) => {
    const curd = { customerId: KAVYA, name: 'Curd', quantityMilli: 1000, ratePaise: 5000, startDate: '2026-04-01' };
    await addOrder(tx, CURD_ORDER, { ...curd, unit: 'kg', weekdays: '23456', place: 1 });
    await addOrder(tx, MONTHLY_ORDER, { ...curd, name: 'Crate', repeat: 'monthly', dayOfMonth: 5, archived: true });
    await setTerms(tx, [await orderOf(tx, CURD_ORDER)], '2026-04-06', { quantityMilli: 2000 });
    for (const ratePaise of [5100, 5200])
      await setTerms(tx, [await orderOf(tx, CURD_ORDER)], '2026-06-01', { ratePaise });
  });
  const syncBoth = async () => (await owners.sync(), await helpers.sync());
  const mark = ({ book }: Phone, day: number) =>
    save(book, async (tx) => markStops(tx, [{ stop: await curdOn(tx, day) }]));
  await syncBoth();
  for (const day of [2, 3, 4]) await mark(owners, day);
  await save(owners.book, async (tx) => unmarkStops(tx, [await curdOn(tx, 4)]));
  await mark(helpers, 2);
  const marked = await mark(helpers, 3);
  await syncBoth();
  await save(helpers.book, (tx) => undoMarks(tx, marked));
}

async function addWhatOnlyTheServerMakes(owner: Member): Promise<void> {
  await owner.upload('POST /profile/upload-photo', 'profileImage', 'shop.png', pictureOf(8));
  await owner.upload('POST /import', 'file', 'old.csv', IMPORTED);
  const longer = `${IMPORTED}2026-03-26,Iqbal Example,20,,Jeera\n`;
  const { id: importId } = await owner.upload('POST /import', 'file', 'longer.csv', longer);
  await owner.call(`POST /imports/${importId}/undo`);
  const { url } = (await (await owner.call(`PUT /links/${ASHA}`)).json()) as { url: string };
  for (const what of ['notes', 'photos']) await owner.call(`PUT /links/${ASHA}/${what}`, { shown: true });
  await sayOnLink(owner.server, url, '');
  await sayOnLink(owner.server, url, 'Was it cash?', id(15));
  await sayOnLink(owner.server, url, '=Not mine', id(11));
  await owner.call(`PUT /customers/customers/${GURPREET}`, { smsAlerts: true });
  await owner.call('POST /ledger/add', {
    customerId: GURPREET,
    type: 'expense',
    amount: 10,
    category: 'General',
    note: 'Matches',
    date,
  });
  await owner.call(`PUT /customers/customers/${KAVYA}`, { emailAlerts: true, reminderDate: '2099-12-31' });
  await owner.call('POST /alerts/bills', { month: '2026-04', customerIds: [KAVYA] });
}

/** One mutation of each kind, none of which needs another; and a form left half typed. */
export async function recordOffline({ book }: Phone, { salt, payment, milk }: Awaited<ReturnType<typeof keepBook>>) {
  const receipt = await keepPhoto(book, 'रसीद.png', 18);
  await save(book, async (tx) => {
    await addCustomer(tx, BALU, { name: 'Balu Example', phone: '9000000005' });
    await editCustomer(tx, ASHA, { phone: '9000000009' });
    await editItem(
      tx,
      (await readItemList(tx.tables)).find(({ name }) => name === 'Sugar')!,
      { salePricePaise: 4600 },
    );
    await removeCount(tx, OPENING_STOCK);
    await addCount(tx, RECOUNT, {
      itemId: itemIdOf('Sugar'),
      date,
      quantityMilli: 47_500,
      cause: 'damaged',
      note: 'Wet',
    });
    await addItem(tx, { name: 'नमक', salePricePaise: 2000 });
    await addEntry(tx, id(18), entry(ASHA, 'expense', 50_000, 'Oil'));
    await editEntry(tx, payment, { amountPaise: 25_000 });
    await deleteEntry(tx, milk, 'Spilt');
    await restoreEntry(tx, salt);
    await issueInvoice(tx, UNSENT_INVOICE, saleOf(ASHA, 6000, { date }));
    await cancelInvoice(tx, MISTAKEN_INVOICE, 'A mistake');
    await recordPurchase(tx, id(63), buyingOf(ASHA, 7000, { date, number: '' }));
    await cancelInvoice(tx, id(62), 'Typed twice');
    await addReport(tx, UNSENT_CLOSE, { purpose: 'dayClose', date: '2026-04-11', countedPaise: 23_000 });
    await deleteRow(tx, 'report', CUSTOM_REPORT);
    await attach(tx, { entryId: payment.id }, [receipt]);
    const [blurred] = (await readAttachmentsOf(tx.tables, [TAXED_INVOICE])).get(TAXED_INVOICE)!;
    await removeAttachment(tx, blurred!);
    await answerRemark(tx, await questionOn(tx, id(11)), 'Your son came');
    await editCheque(tx, await chequeOf(tx, CHEQUE), { status: 'cleared', statusDate: date });
    await addCheque(tx, UNSENT_CHEQUE, { customerId: RAMESH, type: 'expense', amountPaise: 90_000, date });
    const order = await orderOf(tx, ORDER);
    await addOrder(tx, UNSENT_ORDER, { ...order, customerId: ASHA, repeat: 'alternate' });
    await editOrder(tx, order, { endDate: '2026-12-31' });
    await setTerms(tx, [order], '2026-05-01', { ratePaise: 6200 });
    await removeChanges(tx, order.changes.slice(0, 1));
    await liftPauses(tx, order.changes.slice(1), '2026-04-25');
    await markStops(tx, [{ stop: await curdOn(tx, 7) }, { stop: await curdOn(tx, 8), quantityMilli: 0 }]);
    await markStops(tx, [{ stop: await curdOn(tx, 2), quantityMilli: 500 }]);
    await unmarkStops(tx, [await curdOn(tx, 3)]);
    await editProfile(tx, { upiId: 'kirana@bank' });
    await tx.tables.drafts.put({ note: 'Half typed' }, 'example');
  });
}
