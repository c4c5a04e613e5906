import { expect } from 'vitest';
import { writeBackup } from '../../../pwa/src/data/backup/write-backup';
import { auditCopy } from '../../../pwa/src/data/sync/audit';
import { readInvoice, readInvoiceList } from '../../../pwa/src/data/invoices/read-invoice-list';
import { editProfile } from '../../../pwa/src/data/profile/write-profile';
import { CHECKSUM_VERSION } from '../../../pwa/src/ledger/kinds/checksum';
import { priceCredit, type Extent } from '../../../pwa/src/ledger/invoices/credit-note';
import { AMOUNT_NAMES, type Invoice } from '../../../pwa/src/ledger/invoices/invoice';
import { splitNumber } from '../../../pwa/src/ledger/invoices/number';
import { formatQuantity } from '../../../pwa/src/ledger/money/quantity';
import { plainRupees } from '../../../pwa/src/ledger/money/money';
import { billFor, type Sale } from '../../../pwa/src/ledger/invoices/sale';
import { saleOf } from '../../../pwa/src/ledger/testing/sale';
import { retrying } from '../actions/attention';
import { adding } from '../actions/entries';
import { cancelling, correcting, crediting, issuing, SHOP_GSTIN, someItem } from '../actions/invoices';
import type { Device } from '../harness/device';
import { Shop } from '../harness/shop';
import { test, type Scenario } from './scenario';

const sell = (scenario: Scenario, device: Device, paise: number, terms?: Partial<Sale>) =>
  scenario.save(device, issuing(scenario.world.random.id(), saleOf(scenario.customerId, paise, terms)));

const served = (scenario: Scenario, { id }: Invoice) => scenario.world.shop.rows.invoice?.get(id) as Invoice;
const codes = async (scenario: Scenario, device: Device) => (await scenario.attention(device)).map(({ code }) => code);
const seriesOf = ({ number }: Invoice) => splitNumber(number).series;

test('two phones issue offline under different numbers, and neither is renumbered', async ({ scenario }) => {
  const { a, b } = scenario;
  const issued = [await sell(scenario, a, 100), await sell(scenario, b, 20), await sell(scenario, a, 3)] as const;
  expect(issued.map(({ number }) => number.slice(3))).toEqual(['/21-22/0001', '/21-22/0001', '/21-22/0002']);
  expect(seriesOf(issued[0])).not.toBe(seriesOf(issued[1]));
  expect(await scenario.settle()).toBe(123);
  expect(issued.map((invoice) => served(scenario, invoice).number)).toEqual(issued.map(({ number }) => number));
  expect(await codes(scenario, a)).toEqual([]);
});

test('a clone repeats a number: both debts are kept, both phones say so, and the clone moves', async ({ scenario }) => {
  const { a, b } = scenario;
  await sell(scenario, a, 100);
  await scenario.sync(a);
  await b.replaceStorage(await a.snapshot());
  const [first, repeat] = [await sell(scenario, a, 20), await sell(scenario, b, 3)];
  expect(repeat.number).toBe(first.number);
  await scenario.sync(a, b, a);
  expect([await scenario.due(a), await scenario.due(b)]).toEqual([123, 123]);
  expect([await codes(scenario, a), await codes(scenario, b)]).toEqual([['number_repeated'], ['number_repeated']]);
  expect(seriesOf(await sell(scenario, a, 1000))).toBe(seriesOf(first));
  expect(seriesOf(await sell(scenario, b, 1000))).not.toBe(seriesOf(first));

  await scenario.save(b, cancelling(repeat));
  expect(await scenario.settle()).toBe(2120);
  expect([await codes(scenario, a), await codes(scenario, b)]).toEqual([[], []]);
});

test('a phone rolled back past an invoice leaves its series once it has synced', async ({ scenario }) => {
  const { a } = scenario;
  const first = await sell(scenario, a, 100);
  const snapshot = await a.snapshot();
  await sell(scenario, a, 20);
  await scenario.sync(a);
  await a.replaceStorage(snapshot);
  await scenario.sync(a);
  expect(seriesOf(await sell(scenario, a, 3))).not.toBe(seriesOf(first));
  expect(await scenario.settle()).toBe(123);
});

test('two phones credit one invoice at once: both notes stand, and the owner is told until one is cancelled', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  const invoice = await sell(scenario, a, 500);
  await scenario.sync(a, b);
  await scenario.save(a, crediting(world.random.id(), invoice, 'all'));
  const extra = await scenario.save(b, crediting(world.random.id(), invoice, { amountPaise: 200 }));
  await scenario.sync(a, b, a);
  expect([await scenario.due(a), await codes(scenario, a), await codes(scenario, b)]).toEqual([
    -200,
    ['over_credited'],
    ['over_credited'],
  ]);
  await scenario.save(a, cancelling(extra));
  expect(await scenario.settle()).toBe(0);
  expect(await codes(scenario, b)).toEqual([]);
});

test('two phones cancel at once and it is cancelled once, with its payment kept once; a credit that crossed it is flagged', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  const [twice, crossed] = [await sell(scenario, a, 500, { paidPaise: 100 }), await sell(scenario, a, 70)];
  await scenario.sync(a, b);
  for (const device of [a, b]) await scenario.save(device, cancelling(twice, device.name));
  await scenario.save(a, cancelling(crossed));
  await scenario.save(b, crediting(world.random.id(), crossed, 'all'));
  await scenario.sync(a, b);
  expect(await scenario.settle()).toBe(-170);
  expect(served(scenario, twice).history?.map(({ why }) => why)).toEqual(['A']);
  expect(await codes(scenario, a)).toEqual(['over_credited']);
});

/** The money in the server's book, as amounts by date. */
const money = ({ world }: Scenario) =>
  [...(world.shop.rows.entry?.values() ?? [])]
    .filter(({ deleted, mode }) => !deleted && mode !== 'credit')
    .map(({ date, amountPaise }) => `${String(date)} ${String(amountPaise)}`)
    .sort();

test.for([false, true])(
  'two phones correct one invoice: its money and its charge count once, whichever the owner keeps (%s)',
  async (prefersLater, { scenario }) => {
    const { a, b, world, customerId } = scenario;
    const wrong = await sell(scenario, a, 500, { paidPaise: 100, date: '2020-03-30' });
    const later = {
      ...scenario.fields(200),
      type: 'income',
      mode: 'cash',
      date: '2020-03-31',
      paymentFor: wrong.id,
    } as const;
    await scenario.save(a, adding(world.random.id(), later));
    await scenario.sync(a, b);
    const correct = (device: Device, paise: number) =>
      scenario.save(
        device,
        correcting(wrong, { sale: saleOf(customerId, paise, { date: wrong.date }), reason: 'A slip' }),
      );
    const copies = [await correct(a, 450), await correct(b, 400)];
    await scenario.sync(a, b, a);
    expect([await scenario.due(a), await scenario.due(b), await codes(scenario, a), await codes(scenario, b)]).toEqual([
      150,
      150,
      [],
      ['id_clash'],
    ]);
    if (prefersLater) await scenario.save(b, retrying(world, b.screen, (await scenario.attention(b))[0]!));
    expect(await scenario.settle()).toBe(prefersLater ? 100 : 150);
    expect(money(scenario)).toEqual(['2020-03-30 100', '2020-03-31 200']);
    const standing = (await world.timeline.until(readInvoiceList(a.book, { status: 'due' }, 9))).entries;
    expect(standing).toMatchObject([{ number: copies[Number(prefersLater)]?.number, status: 'partPaid' }]);
  },
);

test('one phone corrects an invoice that the server has cancelled with its payment kept', async ({ scenario }) => {
  const { a, world, customerId } = scenario;
  const wrong = await sell(scenario, a, 500, { paidPaise: 100, date: '2020-03-30' });
  await scenario.sync(a);
  await world.shop.send('POST', `/invoices/${wrong.id}/cancel`, { reason: 'A slip', keepPayment: true });
  await scenario.save(a, correcting(wrong, { sale: saleOf(customerId, 450, { date: wrong.date }), reason: 'A slip' }));
  await scenario.sync(a);
  await world.shop.read();
  expect([await scenario.due(a), await codes(scenario, a), money(scenario)]).toEqual([350, [], ['2020-03-30 100']]);
});

test('a rewound server gets back an invoice and its cancellation, whichever phone comes first', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  const rewind = await world.dump();
  const [kept, cancelled] = [await sell(scenario, a, 500, { paidPaise: 100 }), await sell(scenario, a, 70)];
  await scenario.sync(a, b);
  await scenario.save(a, cancelling(cancelled));
  await scenario.sync(a);
  await rewind();
  await scenario.sync(b, a);
  expect(await scenario.settle()).toBe(400);
  expect([served(scenario, kept).number, served(scenario, cancelled).cancelled]).toEqual([kept.number, true]);
});

test("a phone's own backup, with an unsent invoice and credit note, restores into a new shop", async ({
  scenario,
  server,
}) => {
  const { a, world } = scenario;
  const sent = await sell(scenario, a, 500, { paidPaise: 100 });
  await scenario.sync(a);
  await scenario.save(a, cancelling(await sell(scenario, a, 70)));
  await scenario.save(a, crediting(world.random.id(), sent, { amountPaise: 50 }));
  const { content } = await world.timeline.until(writeBackup(a.book));

  const fresh = await Shop.open(server);
  const answer = await fresh.restore(content);
  const added = (count: number) => ({ added: count, updated: 0, unchanged: 0, conflicts: 0 });
  expect(answer).toMatchObject({ counts: { invoice: added(3), entry: added(4) } });
  expect(await scenario.settle()).toBe(350);
  await fresh.read();
  expect([fresh.rows.invoice, fresh.rows.entry]).toEqual([world.shop.rows.invoice, world.shop.rows.entry]);
});

test('the phone and the server agree on what is due on each invoice', async ({ scenario }) => {
  const { a, world, customerId } = scenario;
  const { random, shop, timeline } = world;
  const invoices: Invoice[] = [];
  const someDate = () => `2022-0${random.between(1, 4)}-0${random.between(1, 2)}`;
  for (let count = 0; count < 20; count++) {
    invoices.push(await sell(scenario, a, 1000, { date: someDate(), paidPaise: random.pick([0, 0, 400, 1000]) }));
    const paymentFor = random.pick([undefined, ...invoices])?.id;
    const type = paymentFor || random.chance(0.7) ? 'income' : 'expense';
    const fields = {
      ...scenario.fields(random.between(1, 900)),
      category: random.pick(['General', 'Discount']),
      type,
      date: someDate(),
      ...(paymentFor && { paymentFor }),
    } as const;
    await scenario.save(a, adding(random.id(), fields));
  }
  await scenario.save(a, crediting(random.id(), invoices[19] as Invoice, { amountPaise: 250 }));
  const listed = (await timeline.until(readInvoiceList(a.book, {}, 100))).entries.filter(({ againstId }) => !againstId);
  await scenario.sync(a);
  const theirs = JSON.parse((await shop.send('GET', `/invoices?customerId=${customerId}`)).text) as Record<
    string,
    unknown
  >[];
  expect(new Set(listed.map(({ status }) => status))).toEqual(new Set(['paid', 'partPaid', 'due']));
  for (const { id, status, duePaise } of listed) {
    const { settlement, ...view } = (await timeline.until(readInvoice(a.book, id)))!;
    expect(view).toMatchObject({ status, duePaise });
    const heads = ['paid', 'discount', 'adjusted', 'refunded', 'surplus'] as const;
    const inRupees = Object.fromEntries(heads.map((head) => [head, settlement[`${head}Paise`] / 100]));
    expect(theirs.find((invoice) => invoice.id === id)).toMatchObject({
      status,
      due: duePaise / 100,
      settlement: inRupees,
    });
  }
});

test('the phone and the server get the same checksums from invoices, credit notes and cancellations', async ({
  scenario,
}) => {
  const { a, world } = scenario;
  const items = [someItem(world.random, 'ਚੌਲ'), someItem(world.random, 'तेल')];
  await scenario.save(a, { write: (tx) => editProfile(tx, { gstNumber: SHOP_GSTIN }) });
  const invoice = await sell(scenario, a, 0, { items, roundToRupee: true, paidPaise: 100, note: 'A note' });
  await scenario.save(a, cancelling(await scenario.save(a, crediting(world.random.id(), invoice, 'all'))));
  await scenario.sync(a);
  const kinds = ['profile', 'customer', 'invoice', 'entry'];
  const request = { protocol: 1, nonce: 'n', shopId: world.shop.owner.shopId, kinds, checksums: CHECKSUM_VERSION };
  const { checksums } = JSON.parse((await world.shop.send('POST', '/sync', request)).text);
  expect(checksums.invoice).toMatch(/^2:/);
  expect(await world.timeline.until(auditCopy(a.book))).toMatchObject(checksums);
});

test('Go and TypeScript agree on seeded random invoices, and on credit notes that add up to them', async ({
  scenario,
}) => {
  const { a, world } = scenario;
  const { random, shop } = world;
  await scenario.save(a, { write: (tx) => editProfile(tx, { gstNumber: SHOP_GSTIN }) });
  await scenario.sync(a);
  const seller = { name: '', address: '', phone: '', gstin: SHOP_GSTIN, state: '03' };

  async function byServer(path: string, body: object): Promise<Invoice> {
    const id = random.id();
    expect(await shop.send('POST', path, { ...body, id })).toMatchObject({ status: 201 });
    await shop.read(shop.head.version);
    return shop.rows.invoice?.get(id) as Invoice;
  }

  for (let round = 0; round < 60; round++) {
    const items = Array.from({ length: random.between(1, 6) }, () =>
      someItem(random, 'Rice', 10 ** random.between(3, 10)),
    );
    const terms = {
      placeOfSupply: random.pick(['03', '04']),
      pricesIncludeTax: random.chance(0.5),
      roundToRupee: random.chance(0.5),
    };
    const sale = saleOf('', 0, { ...terms, items, discountPaise: random.between(0, 100) });
    const lines = items.map(({ quantityMilli, unitPricePaise, rateBp, discountBp, ...texts }) => ({
      ...{ ...texts, quantity: formatQuantity(quantityMilli), unitPrice: plainRupees(unitPricePaise) },
      ...{ gstRate: plainRupees(rateBp), discountPercent: plainRupees(discountBp) },
    }));
    const invoice = await byServer('/invoices', { ...terms, lines, discount: plainRupees(sale.discountPaise) });
    const ours = billFor(sale, { dealer: 'regular', seller });
    expect([invoice.lines, invoice.totals]).toEqual([ours.lines, ours.totals]);

    const [quantity, amountPaise] = [random.between(100, 250), random.pick([1, 3, random.between(1, 20)])];
    const credits: [Extent, object][] = [
      [{ quantitiesMilli: [quantity] }, { lines: [{ line: 1, quantity: formatQuantity(quantity) }] }],
      [{ amountPaise }, { amount: plainRupees(amountPaise) }],
      ['all', {}],
    ];
    const notes: Invoice[] = [];
    for (const [extent, body] of credits) {
      const expected = priceCredit(invoice, notes, extent);
      notes.push(await byServer(`/invoices/${invoice.id}/credit-notes`, { ...body, reason: 'Returned' }));
      expect(notes.at(-1)).toMatchObject(expected);
    }
    for (const name of [...AMOUNT_NAMES, 'payablePaise'] as const) {
      expect(
        notes.reduce((sum, note) => sum + note.totals[name], 0),
        `${name} of round ${round}`,
      ).toBe(invoice.totals[name]);
    }
  }
});
