import { expect, test } from 'vitest';
import { survivorOf } from '../../ledger/customers/accounts';
import { mergesInto } from '../../ledger/customers/merges';
import { discardAttention, retryAttention, undoAnswer } from './answers';
import { readAttention } from './attention';
import { findCustomers } from '../customers/find-customers';
import { mergeCustomers, unmergeCustomer } from '../customers/merge-customers';
import { readOverlay } from '../store/overlay';
import { save } from '../store/queue';
import { readBacklog } from '../sync/read-backlog';
import { readEntry } from '../entries/read-entries';
import { ASHA, BALU, CHARAN, CUSTOMERS, deviceWith, entryRow, idNumbered } from '../testing/device';
import { editCustomer } from '../customers/write-customers';
import { deleteEntry, editEntry, restoreEntry } from '../entries/write-entries';

const [asha, balu] = CUSTOMERS;
const entry = entryRow(1);
const run = ({ book }, command, ...args) => save(book, (tx) => command(tx, ...args));
const cards = ({ book }) => book.read(readAttention);
const shown = ({ book }) => book.read((tables) => readEntry(tables, entry));
const everyone = ({ book }) => book.read(async (tables) => findCustomers(tables, await readOverlay(tables)));
const customer = async (device, id = ASHA) => (await everyone(device)).get(id);
const queued = async ({ book }) => (await book.db.outbox.toArray()).map(({ mutation }) => mutation.args);

/** The row as another device left it. */
const changed = (row, values) => {
  const old = Object.fromEntries(Object.keys(values).map((name) => [name, row[name] ?? '']));
  return {
    ...row,
    ...values,
    history: [...(row.history ?? []), { id: `theirs ${JSON.stringify(values)}`, op: 'edit', old }],
  };
};

/** Answers each mutation with a code, or applies it for ''. */
const answering = (codes, rows) => (request) => ({
  rows,
  receipts: request.mutations.map(({ id }, index) => ({
    id,
    ...(codes[index] ? { outcome: 'refused', code: codes[index] } : { outcome: 'applied' }),
  })),
});

async function deviceThatHeard(rows) {
  const device = await deviceWith([entry]);
  await device.sync({ rows });
  return device;
}

test('a form that was open while another field changed sends its own field, and both stand', async () => {
  const device = await deviceThatHeard({ entry: [changed(entry, { note: 'theirs' })] });
  await run(device, editEntry, entry, { ...entry, amountPaise: 100_000 });
  expect(await queued(device)).toMatchObject([{ fields: { amountPaise: 100_000 }, seen: { amountPaise: 100 } }]);
  expect([await shown(device), await cards(device)]).toMatchObject([{ amountPaise: 100_000, note: 'theirs' }, []]);
});

test.for([
  ['an edit of an edited entry', { amountPaise: 700 }, editEntry, { amountPaise: 200 }, 'edit_conflict'],
  ['an edit of a deleted entry', { deleted: true }, editEntry, { amountPaise: 200 }, 'entry_deleted'],
  ['a deletion of an edited entry', { amountPaise: 700 }, deleteEntry, 'A slip', 'edit_conflict'],
])('%s is never queued or shown, and the save says that it is held', async ([, theirs, command, typed, code]) => {
  const device = await deviceThatHeard({ entry: [changed(entry, theirs)] });
  const hasConflict = await save(device.book, async (tx) => (await command(tx, entry, typed), tx.hasConflict));
  expect([hasConflict, await queued(device)]).toEqual([true, []]);
  expect([await shown(device), await cards(device)]).toMatchObject([{ deleted: false, ...theirs }, [{ code }]]);
});

test('of a customer’s fields only the one that clashes is asked about, and a language never', async () => {
  const device = await deviceThatHeard({ customer: [changed(asha, { phone: '1', language: 'hi' })] });
  await run(device, editCustomer, asha, { phone: '2', address: 'Lane 2', language: 'pa' });
  expect(await customer(device)).toMatchObject({ phone: '1', address: 'Lane 2', language: 'pa' });
  expect((await cards(device)).map(({ typed }) => typed)).toEqual([{ phone: '2' }]);
});

test('an unsent edit leaves the screen once the row shows that it will be refused', async () => {
  const device = await deviceWith([entry]);
  await run(device, editEntry, entry, { amountPaise: 200 });
  await device.sync(({ mutations: [{ id }] }) => ({
    rows: { entry: [changed(entry, { amountPaise: 700 })] },
    receipts: [{ id, outcome: 'later', code: 'unknown_mutation' }],
  }));
  expect((await shown(device)).amountPaise).toBe(700);
});

test.for([
  ['both are refused', ['edit_conflict', 'edit_conflict'], { amountPaise: 80 }, [{ amountPaise: 71 }]],
  ['the last is what the book has', ['edit_conflict', ''], { amountPaise: 71 }, []],
  ['it was deleted as it ends', ['entry_deleted', 'entry_deleted'], { amountPaise: 71, deleted: true }, []],
])('two edits of one entry leave the last change, if any, when %s', async ([, codes, theirs, expected]) => {
  const device = await deviceWith([entry]);
  await run(device, editEntry, await run(device, editEntry, entry, { amountPaise: 7100 }), { amountPaise: 71 });
  await device.sync(answering(codes, { entry: [changed(entry, theirs)] }));
  expect((await cards(device)).map(({ typed }) => typed)).toEqual(expected);
  expect(await device.book.db.attention.count()).toBe(expected.length);
});

test('an edit and its Undo ask nothing, whatever the book has come to hold', async () => {
  const device = await deviceWith([entry]);
  await run(device, editEntry, await run(device, editEntry, entry, { amountPaise: 7100 }), { amountPaise: 100 });
  await device.sync(answering(['edit_conflict', 'edit_conflict'], { entry: [changed(entry, { amountPaise: 130 })] }));
  expect([await cards(device), await queued(device)]).toEqual([[], []]);
});

test.for([
  [
    { category: 'Opening balance' },
    { type: 'income', mode: 'cash' },
    [{ type: 'income', mode: 'cash', category: 'General' }],
  ],
  [{ type: 'income' }, { mode: 'cash' }, [{ type: 'expense', mode: 'cash' }]],
  [{ amountPaise: 700 }, { mode: 'cash' }, []],
  [{ mode: 'cash' }, { category: 'Groceries' }, []],
])(
  'a credit that became %j elsewhere and %j here gets no meaning that nobody chose',
  async ([theirs, mine, expected]) => {
    const credit = entryRow(1, { type: 'expense', mode: 'credit', category: 'General' });
    const device = await deviceWith([credit]);
    await device.sync({ rows: { entry: [changed(credit, theirs)] } });
    await run(device, editEntry, credit, mine);
    expect((await cards(device)).map(({ typed }) => typed)).toEqual(expected);
  },
);

test('the card of a move is headed with the customer that the book has', async () => {
  const device = await deviceThatHeard({ entry: [changed(entry, { deleted: true })] });
  await run(device, editEntry, entry, { customerId: BALU });
  expect(await cards(device)).toMatchObject([{ customerName: 'Asha', typed: { customerId: BALU } }]);
});

test('a refused deletion that was undone asks nothing, and leaves the edit before it', async () => {
  const device = await deviceWith([entry]);
  const edited = await run(device, editEntry, entry, { amountPaise: 200 });
  await run(device, restoreEntry, await run(device, deleteEntry, edited, 'A slip'));
  await device.sync(
    answering(['edit_conflict', 'edit_conflict', ''], { entry: [changed(entry, { amountPaise: 700 })] }),
  );
  expect(await cards(device)).toMatchObject([{ action: 'edit', typed: { amountPaise: 200 } }]);
});

test('a row has one card, which loses a field that is retyped, and goes for good once the book agrees', async () => {
  const theirs = changed(asha, { phone: '1', address: 'Lane 1' });
  const device = await deviceThatHeard({ customer: [theirs] });
  await run(device, editCustomer, asha, { phone: '2' });
  await run(device, editCustomer, asha, { address: 'Lane 2' });
  expect((await cards(device)).map(({ typed }) => typed)).toEqual([{ phone: '2', address: 'Lane 2' }]);
  expect((await device.book.read(readBacklog)).attention).toBe(1);

  await run(device, editCustomer, theirs, { phone: '3' });
  expect((await cards(device)).map(({ typed }) => typed)).toEqual([{ address: 'Lane 2' }]);
  await device.sync({ rows: { customer: [changed(theirs, { address: 'Lane 2' })] } });
  await device.sync({ rows: { customer: [changed(theirs, { address: 'Lane 3' })] } });
  expect(await cards(device)).toEqual([]);
});

test.for([
  ['an edit', { amountPaise: 700 }, editEntry, { amountPaise: 200 }, { amountPaise: 200 }],
  ['a bringing back', { deleted: true }, editEntry, { amountPaise: 200 }, { amountPaise: 200, deleted: false }],
  ['a deletion', { amountPaise: 700 }, deleteEntry, 'A slip', { amountPaise: 700, deleted: true }],
])('either answer to %s can be undone, which brings back the card', async ([, theirs, command, typed, mine]) => {
  const inBook = changed(entry, theirs);
  if (inBook.deleted) Object.assign(inBook.history[0], { op: 'delete', why: 'Twice' });
  const device = await deviceThatHeard({ entry: [inBook] });
  await run(device, command, entry, typed);
  const [card] = await cards(device);
  for (const [answer, result] of [
    [discardAttention, theirs],
    [retryAttention, mine],
  ]) {
    const given = await run(device, answer, card.id);
    expect([await shown(device), await cards(device)]).toMatchObject([result, []]);
    await run(device, undoAnswer, given);
    const { amountPaise, deleted } = inBook;
    expect(await cards(device)).toMatchObject([{ id: card.id, typed: card.typed, current: { amountPaise, deleted } }]);
  }
});

test('"Use my change" replaces only the value that the card showed', async () => {
  const device = await deviceThatHeard({ customer: [changed(asha, { phone: '1' })] });
  await run(device, editCustomer, asha, { phone: '2' });
  const [card] = await cards(device);
  await device.sync({ rows: { customer: [changed(asha, { phone: '3' })] } });
  await run(device, retryAttention, card.id, {}, card.current);
  expect(await cards(device)).toMatchObject([{ typed: { phone: '2' }, current: { phone: '3' } }]);
});

async function survivors(device) {
  const customers = await everyone(device);
  return [ASHA, BALU, CHARAN].map((id) => survivorOf(id, customers));
}

test('customers merge and part offline, and the survivor’s log has both steps', async () => {
  const device = await deviceThatHeard({ customer: [changed(balu, { archived: true })] });
  await run(device, mergeCustomers, ASHA, BALU);
  await run(device, mergeCustomers, BALU, ASHA);
  await run(device, mergeCustomers, CHARAN, ASHA);
  expect([await survivors(device), (await customer(device, BALU)).archived]).toEqual([[BALU, BALU, BALU], false]);
  await run(device, unmergeCustomer, ASHA);
  expect(await survivors(device)).toEqual([ASHA, BALU, BALU]);
  const steps = mergesInto(BALU, (await everyone(device)).values());
  expect(steps.map((step) => [step.customer.name, step.undone])).toEqual([
    ['Asha', false],
    ['Asha', true],
    ['Charan', false],
  ]);
});

test('a pair that two devices merged in opposite directions can be parted', async () => {
  const device = await deviceThatHeard({
    customer: [changed(asha, { mergedInto: BALU }), changed(balu, { mergedInto: ASHA })],
  });
  expect(await survivors(device)).toEqual([ASHA, ASHA, CHARAN]);
  await run(device, unmergeCustomer, BALU);
  expect(await survivors(device)).toEqual([ASHA, BALU, CHARAN]);
});

test('a merge with a supplier, a stranger or oneself is refused, and saves nothing', async () => {
  const device = await deviceThatHeard({ customer: [changed(balu, { kind: 'supplier' })] });
  for (const [id, code] of [
    [BALU, 'merge_kinds_differ'],
    [idNumbered(99), 'customer_not_found'],
    [ASHA, 'bad_value'],
  ])
    await expect(run(device, mergeCustomers, ASHA, id)).rejects.toMatchObject({ code });
  expect(await queued(device)).toEqual([]);
});
