import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf } from '../../../ledger/entries/meaning';
import { Checksum } from '../../../ledger/kinds/checksum';
import { replay, withChange } from '../../../ledger/kinds/mutations';
import { memoised } from '../../../ledger/maps';
import { readCustomers } from '../../customers/read-customers';
import { readEntry, readKhata } from '../read-entries';
import { readLedger } from '../read-ledger';
import { addEntry, deleteEntry, editEntry, restoreEntry } from '../write-entries';
import { readLedgerFigures, readPeriodFigures } from '../../reports/read-figures';
import { readCashPaise } from '../../reports/read-totals';
import { auditCopy } from '../../sync/audit';
import { readOffer } from '../../sync/offer';
import { storeTxOf } from '../../sync/sync-store';
import { entriesIn, LARGEST_PAGE } from './pages';
import { save } from '../../store/queue';
import { ASHA, BALU, CHARAN, deviceWith, entryRow, idNumbered } from '../../testing/device';
import { plainFigures } from '../../testing/figures';

const DATES = ['2025-12-31', '2026-01-01', '2026-01-17', '2026-03-05', '2026-04-01', '2026-04-09'];
const fields = {
  customerId: fc.constantFrom(ASHA, ASHA, BALU, CHARAN, ''),
  type: fc.constantFrom('income', 'expense'),
  amountPaise: fc.integer({ min: 1, max: 100_000 }),
  mode: fc.constantFrom('cash', 'credit'),
  date: fc.constantFrom(...DATES),
};
const someFields = fc.record(fields, { requiredKeys: [] });
// Small numbers count from the newest entry, where the last payment and the last activity are.
const which = fc.oneof(fc.nat(2), fc.nat());

/** Entries in bulk. Some are typed on their own date, and some long after it. */
function makeEntries(seed, count, first) {
  return fc.sample(fc.record(fields), { seed, numRuns: count }).map((values, index) => {
    const typedOn = seed % 3 === 0 ? '2026-04-09' : values.date;
    return entryRow(10_000 + first + index, {
      ...values,
      createdAt: new Date(Date.parse(typedOn) + first + index).toISOString(),
    });
  });
}

const order = memoised((entry) => `${entry.date} ${entry.createdAt} ${entry.id}`);
const newestFirst = (entries) => entries.toSorted((a, b) => (order(a) < order(b) ? 1 : -1));
const pick = (model, number) => newestFirst([...model.values()])[number % model.size];
const sum = (entries, type) =>
  entries.reduce((paise, entry) => paise + (entry.type === type ? entry.amountPaise : 0), 0);
const latest = (texts) => texts.toSorted().at(-1) ?? '';
const totalsOf = (entries) => ({
  givenPaise: sum(entries, 'expense'),
  receivedPaise: sum(entries, 'income'),
  entries: entries.length,
});
const summary = (entry) => `${order(entry)} ${entry.customerId} ${entry.amountPaise} ${entry.deleted}`;

/** Every way of reading the book, against plain sums over a list. */
async function expectToShow(book, all) {
  const live = newestFirst(all.filter((entry) => !entry.deleted));
  expect((await readLedger(book, { withDeleted: true }, Infinity)).entries.map(summary)).toEqual(
    newestFirst(all).map(summary),
  );
  expect((await readLedger(book, {}, 7)).entries.map(summary)).toEqual(live.slice(0, 7).map(summary));

  for (const { id, balance } of await book.read(readCustomers)) {
    const theirs = live.filter((entry) => entry.customerId === id);
    expect(balance).toMatchObject({
      ...totalsOf(theirs),
      lastPayment: latest(
        theirs
          .filter(({ type, mode }) => type === 'income' && mode === 'cash')
          .map((entry) => `${entry.date} ${entry.createdAt}`),
      ),
      lastActivity: latest(theirs.map((entry) => entry.createdAt)),
      lastEntry: latest(
        theirs.map((entry) => `${entry.date} ${entry.createdAt} ${formOf(entry)} ${entry.amountPaise}`),
      ),
    });
    const khata = await book.read((tables) => readKhata(tables, id, { limit: 20 }));
    const dueAfter = (index) => sum(theirs.slice(index), 'expense') - sum(theirs.slice(index), 'income');
    expect(khata.entries.map((line) => [summary(line), line.dueAfterPaise])).toEqual(
      theirs.slice(0, 20).map((entry, index) => [summary(entry), dueAfter(index)]),
    );
    expect(khata.hasMore).toBe(theirs.length > 20);
  }

  const range = { from: '2026-01-02', to: '2026-04-01' };
  const inRange = live.filter(({ date }) => date >= range.from && date <= range.to);
  const isCash = (entry) => entry.mode === 'cash';
  expect(await readLedgerFigures(book, {})).toEqual(plainFigures(live));
  expect(await readLedgerFigures(book, range)).toEqual(plainFigures(inRange));
  expect(await readLedgerFigures(book, { ...range, filter: { label: isCash } })).toEqual(
    plainFigures(inRange.filter(isCash)),
  );
  for (const [by, length] of [
    ['day', 10],
    ['month', 7],
  ]) {
    const periods = [...new Set(live.map(({ date }) => date.slice(0, length)))].slice(0, 3).reverse();
    expect(await readPeriodFigures(book, by, 3)).toEqual(
      periods.map((period) => ({ period, ...plainFigures(live.filter(({ date }) => date.startsWith(period))) })),
    );
  }
  for (const days of [range, ...DATES.map((date) => ({ from: date, to: date }))]) {
    const cash = live.filter((entry) => isCash(entry) && entry.date >= days.from && entry.date <= days.to);
    expect(await book.read((tables) => readCashPaise(tables, days))).toBe(sum(cash, 'income') - sum(cash, 'expense'));
  }
}

test('pages and totals equal a plain list, however rows arrive, move, repeat or are deleted', async () => {
  const change = fc.tuple(which, fc.oneof(someFields, fc.record({ deleted: fc.boolean() })));
  const reply = fc.record({
    seed: fc.nat(),
    added: fc.integer({ min: 1, max: 400 }),
    changes: fc.array(change, { maxLength: 12 }),
  });
  const property = fc.asyncProperty(fc.array(reply, { minLength: 1, maxLength: 5 }), async (replies) => {
    const { book } = await deviceWith();
    const model = new Map();
    for (const { seed, added, changes } of replies) {
      const rows = makeEntries(seed, added, model.size);
      for (const entry of rows) model.set(entry.id, entry);
      for (const [number, values] of changes) {
        const changed = withChange(pick(model, number), values, { id: idNumbered(number), op: 'edit' });
        rows.push(model.set(changed.id, changed).get(changed.id));
      }
      await book.write((tables) => storeTxOf(book, tables).storeRows({ entry: rows }));
    }

    await expectToShow(book, [...model.values()]);
    expect((await auditCopy(book))?.entry).toBe(String(new Checksum('entry').add([...model.values()])));
    const sizes = (await book.db.pages.toArray()).map((page) => entriesIn(page).length);
    expect(sizes.filter((size) => size < 1 || size > LARGEST_PAGE)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the screens show each saved change once, whichever of them the server has sent back so far', async () => {
  const command = fc.oneof(
    fc.tuple(fc.constant('add'), which, fc.record(fields)),
    fc.tuple(fc.constantFrom('edit', 'delete', 'restore'), which, someFields),
    fc.tuple(fc.constant('hear'), fc.nat()),
  );
  const property = fc.asyncProperty(
    fc.nat(),
    fc.array(command, { minLength: 5, maxLength: 20 }),
    async (seed, commands) => {
      const start = makeEntries(seed, 40, 0);
      const { book } = await deviceWith(start);
      const model = new Map(start.map((entry) => [entry.id, entry]));
      const onServer = new Map(model);
      for (const [name, number, values] of commands) {
        const entry = pick(model, number);
        if (name === 'add') {
          const { id, createdAt } = await save(book, (tx) =>
            addEntry(tx, idNumbered(5000 + model.size), { ...values, category: 'General' }),
          );
          model.set(id, { ...values, id, createdAt, deleted: false });
        } else if (name === 'edit' && !entry.deleted) {
          await save(book, async (tx) => editEntry(tx, await readEntry(tx.tables, entry), values));
          model.set(entry.id, { ...entry, ...values });
        } else if (name === 'delete' || name === 'restore') {
          await save(book, async (tx) =>
            name === 'delete' ? deleteEntry(tx, await readEntry(tx.tables, entry), 'mistake') : restoreEntry(tx, entry),
          );
          model.set(entry.id, { ...entry, deleted: name === 'delete' });
        } else if (name === 'hear') {
          // Rows arrive with no receipts, as when another tab's request was the one to reach the server.
          for (const { rowId, mutation } of (await book.db.outbox.toArray()).slice(0, number % 8)) {
            onServer.set(rowId, replay(onServer.get(rowId) ?? null, mutation, 'Owner'));
          }
          await book.write((tables) => storeTxOf(book, tables).storeRows({ entry: [...onServer.values()] }));
        }
      }
      await expectToShow(book, [...model.values()]);
      expect(await auditCopy(book)).not.toBeNull();
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test("a quiet account is read whole, though one of its months runs over pages that are others' too", async () => {
  const counts = [
    ...['2019', '2020', '2021', '2022', '2023', '2024', '2025'].map((year) => [BALU, `${year}-02-01`, 1]),
    [ASHA, '2023-06-01', 100],
    [BALU, '2023-06-01', 200],
    [CHARAN, '2023-06-01', 100],
  ];
  const entries = counts
    .flatMap(([customerId, date, count]) => Array.from({ length: count }, () => ({ customerId, date })))
    .map((fields, number) => entryRow(number, fields));
  const { book } = await deviceWith(entries);
  const khata = await book.read((tables) => readKhata(tables, BALU, { limit: 300 }));
  expect(khata.entries.map(summary)).toEqual(
    newestFirst(entries.filter(({ customerId }) => customerId === BALU)).map(summary),
  );
});

test('an offer in small pieces hands over every row once, customers before entries', async () => {
  const entries = makeEntries(1, 900, 0);
  const { book } = await deviceWith(entries);
  const offered = [];
  for (;;) {
    const piece = await book.read((tables) =>
      readOffer(tables, offered.at(-1)?.position ?? '', offered.length < 4 ? 2 : 97),
    );
    if (piece.length === 0) break;
    offered.push(...piece);
  }
  expect(offered.slice(0, 3).map(({ id }) => id)).toEqual([ASHA, BALU, CHARAN]);
  expect(
    offered
      .slice(3)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(entries.map(({ id }) => id));
});

test('an entry that moved twice while the device was away is owed only by the third customer', async () => {
  const device = await deviceWith([entryRow(1)]);
  const history = [
    { id: 'a', op: 'edit', old: { customerId: ASHA, date: '2026-04-01' } },
    { id: 'b', op: 'edit', old: { customerId: BALU } },
  ];
  await device.sync({
    rows: { entry: [entryRow(1, { customerId: CHARAN, date: '2026-02-01', history, colour: 'red' })] },
  });

  expect((await device.book.read(readCustomers)).map(({ balance }) => balance.givenPaise)).toEqual([0, 0, 100]);
  // It is found from where it used to be, with the field that this app does not know.
  expect(await device.book.read((tables) => readEntry(tables, entryRow(1)))).toMatchObject({
    customerName: 'Charan',
    colour: 'red',
  });
});

test('a copy that lost in a merge is removed from the place that its lost edits took it to', async () => {
  const device = await deviceWith([entryRow(1, { customerId: BALU, date: '2026-02-01' })]);
  const history = [
    { id: 'a', op: 'edit', lost: { customerId: BALU } },
    { id: 'b', op: 'edit', lost: { date: '2026-02-01' } },
  ];
  await device.sync({ rows: { entry: [entryRow(1, { history })] } });
  await expectToShow(device.book, [entryRow(1)]);
});
