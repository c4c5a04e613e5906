import { beforeAll, expect, test } from 'vitest';
import { amountInWords } from '../i18n/amount-in-words';
import { loadTranslator } from '../i18n/languages';
import { creditNoteFor } from '../ledger/invoices/credit-note';
import { COPIES } from '../ledger/invoices/invoice';
import { entriesOf } from '../ledger/invoices/entries';
import { namedShares, settlementOf } from '../ledger/invoices/settlement';
import { billFor } from '../ledger/invoices/sale';
import { invoiceOnA4 } from './invoice-a4';
import { invoiceOnRoll } from './invoice-receipt';
import { serveFonts } from './testing/fonts';
import { readPdf, scanQr } from './testing/reader';

beforeAll(serveFonts);

const SELLER = {
  name: 'Gill & Sons',
  address: 'Shop 4, Main Bazaar\nLudhiana',
  phone: '9000000000',
  gstin: '03ZZZPZ0001Z1ZJ',
  state: '03',
};
const BUYER = { name: 'ਪ੍ਰਿੰਸ ਸਿੰਘ', address: 'किशन नगर, Ward 7', phone: '9000000001', gstin: '', state: '' };
const NAMES = ['Basmati rice, long grain, aged for two years', 'सरसों का तेल', 'ਕਣਕ ਦਾ ਆਟਾ'];
const ISSUED = { id: '00000000-first', cancelled: false, createdAt: '2026-04-02T05:00:00.000Z' };
const SIZES = { a4: invoiceOnA4, 80: (paper) => invoiceOnRoll(paper, 80), 58: (paper) => invoiceOnRoll(paper, 58) };

function invoiceOf(count, { dealer = 'regular', seller = SELLER, ...terms } = {}) {
  const items = Array.from({ length: count }, (_, place) => ({
    ...{ name: `${NAMES[place % 3]} #${place + 1}`, hsn: dealer === 'unregistered' ? '' : '1006', unit: 'KGS' },
    ...{
      quantityMilli: 2500,
      unitPricePaise: 9950 + place,
      rateBp: [500, 1800, 25][place % 3],
      discountBp: place === 1 ? 1000 : 0,
    },
  }));
  const sale = {
    ...{ date: '2026-04-02', customerId: '', buyer: BUYER, deliveryAddress: '', placeOfSupply: '', note: '', items },
    ...{
      pricesIncludeTax: false,
      roundToRupee: true,
      discountPaise: 1000,
      paidPaise: 10000,
      paidMode: 'cash',
      ...terms,
    },
  };
  return { ...billFor(sale, { dealer, seller }), ...ISSUED, number: 'KQM/26-27/0001' };
}

async function print(invoice, size = 'a4', language = 'en', copies = ['original'], shop = {}) {
  const duePaise = invoice.againstId || invoice.cancelled ? null : invoice.totals.payablePaise - invoice.paidPaise;
  const paper = {
    invoice,
    copies,
    settlement: settlementOf(invoice.totals.payablePaise, namedShares(invoice, entriesOf(invoice)), duePaise ?? 0),
    creditedPaise: 0,
    duePaise,
    upiId: 'gill@examplebank',
    madeBy: 'Chotu',
    ...shop,
    language,
    t: await loadTranslator(language),
  };
  const bytes = new Uint8Array(await (await SIZES[size](paper)).arrayBuffer());
  const pdf = await readPdf(bytes);
  return { ...pdf, flat: pdf.text.replace(/\s/g, '') };
}

const expectAll = ({ flat }, texts) =>
  expect(texts.filter((text) => !flat.includes(text.replace(/\s/g, '')))).toEqual([]);

test.for(['en', 'hi', 'pa'].flatMap((language) => Object.keys(SIZES).map((size) => [language, size])))(
  'a tax invoice in %s on %s paper has every required field, and a QR for what is due',
  async ([language, size]) => {
    const t = await loadTranslator(language);
    const pdf = await print(invoiceOf(3), size, language);
    expectAll(pdf, [
      t('invoices.titles.taxInvoice'),
      'Original for recipient',
      'Chotu',
      'KQM/26-27/0001',
      '02/04/2026',
      'Gill & Sons',
      SELLER.gstin,
      'Ludhiana',
    ]);
    expectAll(pdf, [
      BUYER.name,
      'HSN 1006',
      '2.5 KGS',
      'CGST',
      'SGST',
      '0.125%',
      '711.45',
      '26.31',
      '₹764.00',
      amountInWords(t, 76400),
    ]);
    expectAll(pdf, [
      `${t('invoices.states.03')} (03)`,
      t('invoices.paper.reverseCharge'),
      t('invoices.paper.signatory'),
    ]);
    expect(scanQr(await pdf.draw(0, size === 'a4' ? 2 : 3))).toMatch(
      /^upi:\/\/pay\?pa=gill@examplebank&pn=Gill%20%26%20Sons&am=664&cu=INR&tr=[0-9A-Z]{16}&tn=KQM%2F26-27%2F0001$/,
    );
  },
);

test('sixty lines run over pages, each line once and each page under its titles', async () => {
  const { pages, text } = await print(invoiceOf(60));
  expect(text.match(/#\d+/g)).toEqual(Array.from({ length: 60 }, (_, place) => `#${place + 1}`));
  expect(pages.length).toBeGreaterThan(1);
  for (const page of pages.filter((page) => page.includes('#'))) expect(page).toContain('Quantity');
  expect(pages.at(-1)).toContain('Balance due');
});

test.for(['a4', '58'])('each of three copies on %s paper says whose it is', async (size) => {
  const { pages } = await print(invoiceOf(2), size, 'en', COPIES);
  expect(pages.map((page) => page.match(/\w+ for (recipient|transporter|supplier)/g))).toEqual([
    ['Original for recipient'],
    ['Duplicate for transporter'],
    ['Triplicate for supplier'],
  ]);
});

test('a QR for over ₹2,000 says that a saved picture may be refused', async () => {
  const [small, large] = [await print(invoiceOf(2)), await print(invoiceOf(12))];
  expect([small, large].map(({ flat }) => flat.includes('Above₹2,000'))).toEqual([false, true]);
});

test('each kind of seller gets its own document', async () => {
  const plain = await print(invoiceOf(2, { dealer: 'unregistered', seller: { ...SELLER, gstin: '' } }));
  expect(plain.text).toMatch(/\bBill\b/);
  expect(plain.text).not.toMatch(/GST|HSN|Tax|supply|Original/i);
  const composition = await print(invoiceOf(2, { dealer: 'composition' }));
  expectAll(composition, [
    'Bill of Supply',
    'Composition taxable person, not eligible to collect tax on supplies',
    SELLER.gstin,
  ]);
  expect(composition.text).not.toMatch(/[CSI]GST/);
  const inChandigarh = await print(invoiceOf(2, { seller: { ...SELLER, gstin: '04ZZZPZ0002Z1ZG', state: '04' } }));
  expect(inChandigarh.text.match(/\w+GST/g)).toEqual(['CGST', 'UTGST', 'CGST', 'UTGST']);
  expectAll(await print(invoiceOf(2, { buyer: { ...BUYER, gstin: '06ZZZFZ0003Z1ZW' } })), [
    'IGST',
    'Haryana (06)',
    '06ZZZFZ0003Z1ZW',
  ]);
});

test('a credit note names its invoice and its reason, and a cancelled invoice says so and asks for no money', async () => {
  const invoice = invoiceOf(2);
  const credit = { extent: { quantitiesMilli: [500] }, reason: 'Damp', refundPaise: 0, refundMode: 'cash' };
  const note = { ...creditNoteFor(invoice, [], credit, '2026-04-09'), ...ISSUED, number: 'KQM/26-27/C001' };
  expectAll(await print(note), [
    'Credit Note',
    'KQM/26-27/C001',
    'KQM/26-27/0001, 02/04/2026',
    'Reason: Damp',
    '0.5 KGS',
  ]);
  const cancelled = await print({ ...invoice, cancelled: true, history: [{ why: 'Wrong buyer' }] }, '58');
  expectAll(cancelled, ['Cancelled: Wrong buyer']);
  expect(scanQr(await cancelled.draw(0, 3))).toBeUndefined();
});

const BANK = {
  bankHolder: 'Gill & Sons',
  bankName: 'Example Bank',
  bankAccount: '000123456789',
  bankIfsc: 'ABCD0001234',
};
const TERMS = Array.from({ length: 25 }, (_, place) => `${place + 1}. बिका माल वापस नहीं होगा`).join('\n');
/** A black JPEG of 8 by 8. */
const LOGO =
  'data:image/jpeg;base64,/9j/2wCEAAgGBgcGBQgHBwcJCQgKDBQNDAsLDBkSEw8UHRofHh0aHBwgJC4nICIsIxwcKDcpLDAxNDQ0Hyc5PTgyPC4zNDIBCQkJDAsMGA0NGDIhHCEyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMjIyMv/AAAsIAAgACAEBEQD/xADSAAABBQEBAQEBAQAAAAAAAAAAAQIDBAUGBwgJCgsQAAIBAwMCBAMFBQQEAAABfQECAwAEEQUSITFBBhNRYQcicRQygZGhCCNCscEVUtHwJDNicoIJChYXGBkaJSYnKCkqNDU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6g4SFhoeIiYqSk5SVlpeYmZqio6Slpqeoqaqys7S1tre4ubrCw8TFxsfIycrS09TV1tfY2drh4uPk5ebn6Onq8fLz9PX29/j5+v/aAAgBAQAAPwD5/r//2Q==';

test.for(Object.keys(SIZES))('a bill on %s paper has its due date, terms, bank details and logo', async (size) => {
  const invoice = { ...invoiceOf(12), dueDate: '2026-05-02', terms: TERMS };
  const paper = await print(invoice, size, 'en', ['original'], { bank: BANK, logo: LOGO });
  expectAll(paper, ['Due date', '02/05/2026', ...Object.values(BANK), ...TERMS.split('\n')]);
  const { data, width } = await paper.draw(0, 1);
  const [x, y] = size === 'a4' ? [64, 68] : [Math.round(width / 2), 40];
  expect(data[(y * width + x) * 4]).toBeLessThan(20);
});

test('a bill that cannot be paid has no bank details, and one paid at once no due date', async () => {
  const invoice = { ...invoiceOf(1), dueDate: '2026-05-02' };
  const printed = async (fields) =>
    (await print({ ...invoice, ...fields }, 'a4', 'en', ['original'], { bank: BANK })).flat;
  expect(await printed({ cancelled: true })).not.toContain(BANK.bankAccount);
  expect(await printed({ paidPaise: invoice.totals.payablePaise })).not.toContain('02/05/2026');
});
