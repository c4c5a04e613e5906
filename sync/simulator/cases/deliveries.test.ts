import { expect } from 'vitest';
import { undoAnswer } from '../../../pwa/src/data/attention/answers';
import { writeBackup } from '../../../pwa/src/data/backup/write-backup';
import { readDay, readUnmarkedDays } from '../../../pwa/src/data/deliveries/read-day';
import { readOrders } from '../../../pwa/src/data/deliveries/read-orders';
import { addOrder, pauseOrders, setTerms, settleDispute } from '../../../pwa/src/data/deliveries/write-orders';
import { editEntry } from '../../../pwa/src/data/entries/write-entries';
import { readBundles } from '../../../pwa/src/data/held/read-bundles';
import { disputesIn } from '../../../pwa/src/ledger/deliveries/disputes';
import { shownValues } from '../../../pwa/src/ledger/people/previews';
import { retrying } from '../actions/attention';
import { answer } from '../actions/decisions';
import { deliveringAll, marking, undoing, unticking } from '../actions/deliveries';
import { deleting } from '../actions/entries';
import { markOf } from '../model/marks';
import { Random } from '../random';
import { test } from './scenario';

const DAY = '2024-02-28';
const DAYS = ['2024-02-27', DAY, '2024-02-29', '2024-03-01'];

const read = ({ world }, device, work) => world.timeline.until(device.book.read(work));
const stopOn = async (scenario, device) => (await read(scenario, device, (tables) => readDay(tables, DAY))).stops[0];
const mark = async (scenario, device, quantityMilli) =>
  scenario.save(device, marking(await stopOn(scenario, device), quantityMilli));

/** So many orders of 1 l at ₹60, which both phones know. */
async function openRoute(scenario, count = 1) {
  const { a, b, world, customerId } = scenario;
  const ids = Array.from({ length: count }, world.random.id);
  const fields = { customerId, name: 'Milk', unit: 'l', quantityMilli: 1000, ratePaise: 6000, startDate: DAYS[0] };
  for (const id of ids) await scenario.save(a, { write: (tx) => addOrder(tx, id, fields) });
  await scenario.sync(a, b);
  return ids;
}

/** Works through the days offline, and gives what it meant for each order and date, by its own arithmetic. */
async function workOffline(scenario, device, ids, random) {
  const said = new Map();
  const rates = new Map(ids.map((id) => [id, 6000]));
  const pausedUntil = new Map();
  const newRates = [];
  for (const date of DAYS) {
    const orders = await read(scenario, device, readOrders);
    if (random.chance(0.4)) {
      const [some, ratePaise] = [orders.filter(() => random.chance(0.7)), random.pick([6250, 6401])];
      await scenario.save(device, { write: (tx) => setTerms(tx, some, date, { ratePaise }), most: some.length });
      for (const { id } of some) {
        rates.set(id, ratePaise);
        newRates.push([`${id} ${date}`, ratePaise]);
      }
    }
    if (random.chance(0.4)) {
      const [order, until] = [random.pick(orders), random.pick(DAYS.filter((day) => day >= date))];
      await scenario.save(device, { write: (tx) => pauseOrders(tx, [order], date, until) });
      if (!(pausedUntil.get(order.id) > until)) pausedUntil.set(order.id, until);
    }
    if (random.chance(0.3)) await scenario.save(device, undoing(await scenario.save(device, deliveringAll(date))));
    if (random.chance(0.15)) continue;
    const exceptions = Object.fromEntries(
      ids.flatMap((id) => (random.chance(0.3) ? [[id, random.pick([0, 500])]] : [])),
    );
    await scenario.save(device, deliveringAll(date, exceptions));
    for (const id of ids.filter((id) => !(pausedUntil.get(id) >= date))) {
      const [quantity, rate] = [exceptions[id] ?? 1000, rates.get(id)];
      const paise = Math.round((quantity * rate) / 1000);
      said.set(`${id} ${date}`, { paise, mark: quantity ? `${quantity} at ${rate} for ${paise}` : 'skipped' });
    }
  }
  return { said, newRates: new Map(newRates) };
}

test.for([1, 2, 3])(
  'two offline phones deliver the same days, with pauses and new rates: each day is charged once, and each difference is asked (%i)',
  async (seed, { scenario }) => {
    const { a, b, world } = scenario;
    const [ids, random] = [await openRoute(scenario, 4), new Random(seed)];
    const [first, second] = [await workOffline(scenario, a, ids, random), await workOffline(scenario, b, ids, random)];
    await scenario.syncUnheard(a);
    await scenario.syncUnheard(b);
    await scenario.sync(b, a, b);

    const inBook = () =>
      Object.fromEntries(
        [...world.shop.rows.entry.values()]
          .map((entry) => [`${entry.standingOrderId} ${entry.date}`, markOf(entry)])
          .filter(([, mark]) => mark !== 'unmarked'),
      );
    const marksOf = (said) => Object.fromEntries([...said].map(([day, { mark }]) => [day, mark]));
    expect(inBook()).toEqual(marksOf(new Map([...second.said, ...first.said])));
    const differing = [...second.said].filter(([day, { mark }]) => (first.said.get(day)?.mark ?? mark) !== mark);
    const cards = await scenario.attention(b);
    const asked = cards.map(({ current, typed }) => [`${current.standingOrderId} ${current.date}`, markOf(typed)]);
    expect(Object.fromEntries(asked)).toEqual(marksOf(differing));
    expect([differing.length > 0, cards.length, await scenario.attention(a)]).toEqual([true, differing.length, []]);

    const rivals = [...second.newRates].filter(([day, rate]) => (first.newRates.get(day) ?? rate) !== rate);
    const disputes = disputesIn(await read(scenario, a, readOrders));
    const disputed = disputes.flatMap(({ orders, startDate }) => orders.map(({ id }) => `${id} ${startDate}`));
    expect(disputed.sort()).toEqual(rivals.map(([day]) => day).sort());

    for (const card of cards) await scenario.save(b, retrying(world, b.screen, card));
    const final = new Map([...first.said, ...second.said]);
    expect(await scenario.settle()).toBe([...final.values()].reduce((sum, { paise }) => sum + paise, 0));
    expect(inBook()).toEqual(marksOf(final));
  },
);

test('two rates from one date are one question on both phones, and so are two answers to it', async ({ scenario }) => {
  const { a, b } = scenario;
  await openRoute(scenario, 3);
  const disputes = async (device) => disputesIn(await read(scenario, device, readOrders));
  for (const [device, ratePaise] of [
    [a, 6200],
    [b, 6400],
  ]) {
    const orders = await read(scenario, device, readOrders);
    await scenario.save(device, { write: (tx) => setTerms(tx, orders, DAY, { ratePaise }), most: 3 });
  }
  const settle = async (device, value) => {
    const [dispute, ...others] = await disputes(device);
    expect([dispute.orders.length, dispute.options.map(({ value }) => value).sort(), others]).toEqual([
      3,
      [6200, 6400],
      [],
    ]);
    await scenario.save(device, { write: (tx) => settleDispute(tx, dispute, value), most: 9 });
  };
  await scenario.sync(a, b, a);
  await settle(a, 6200);
  await settle(b, 6400);
  await scenario.sync(a, b, a);
  await settle(a, 6200);
  await scenario.sync(a, b);
  await scenario.save(b, deliveringAll(DAY));
  expect([await scenario.settle(), await disputes(b)]).toEqual([3 * 6200, []]);
});

test("an Undo leaves another phone's equal delivery alone, and a day taken back is offered again", async ({
  scenario,
}) => {
  const { a, b } = scenario;
  await openRoute(scenario);
  const unmarked = async (device) =>
    (await read(scenario, device, (tables) => readUnmarkedDays(tables, DAY, DAY))).length;
  await scenario.save(a, deliveringAll(DAY));
  await scenario.world.timeline.pass(1000);
  await scenario.save(b, undoing(await scenario.save(b, deliveringAll(DAY))));
  expect([await unmarked(a), await unmarked(b)]).toEqual([0, 1]);
  await scenario.sync(a, b);
  expect([await scenario.settle(), await unmarked(b), await scenario.attention(b)]).toEqual([6000, 0, []]);
});

/** Each phone marks the day without hearing of the others. */
async function markApart(scenario, devices, quantityMilli?: number) {
  const undos = [];
  for (const device of devices) {
    await scenario.world.timeline.pass(1000);
    undos.push(undoing(await mark(scenario, device, quantityMilli)));
  }
  return undos;
}

const markOn = async (scenario, device) => (await stopOn(scenario, device)).mark?.quantityMilli;

test.for([
  [0, 1000],
  [1, 1000],
  [0, 0],
])('a day that two phones marked stays so until both have undone it (%i first, %i)', async (given, { scenario }) => {
  const [first, quantityMilli] = given;
  const phones = [scenario.a, scenario.b];
  await openRoute(scenario);
  const undos = await markApart(scenario, phones, quantityMilli);
  await scenario.sync(scenario.a);
  await scenario.syncUnheard(scenario.b);
  await scenario.sync(scenario.b);
  await scenario.save(phones[first], undos[first]);
  await scenario.sync(phones[first], ...phones);
  for (const phone of phones) expect(await markOn(scenario, phone)).toBe(quantityMilli);
  await scenario.save(phones[1 - first], undos[1 - first]);
  expect(await markOn(scenario, phones[1 - first])).toBeUndefined();
  expect([await scenario.settle(), await markOn(scenario, phones[first])]).toEqual([0, undefined]);
});

test('a phone that has heard of a repeat shows that its Undo leaves the day, and an untick clears it', async ({
  scenario,
}) => {
  const { a, b } = scenario;
  await openRoute(scenario);
  const [undo] = await markApart(scenario, [a, b]);
  await scenario.sync(a, b, a);
  await scenario.save(a, undo);
  expect(await scenario.due(a)).toBe(6000);
  await scenario.save(a, unticking(await stopOn(scenario, a)));
  expect([await scenario.due(a), await scenario.settle()]).toEqual([0, 0]);
});

test("a helper takes back their repeat without asking, and leaves the owner's mark", async ({ scenario }) => {
  const { a, world } = scenario;
  await openRoute(scenario);
  const helper = await scenario.hire('Raju', 'helper');
  const [own, helpers] = await markApart(scenario, [a, helper]);
  await scenario.sync(a, helper);
  await scenario.save(helper, helpers);
  await scenario.sync(helper, a);
  expect([await scenario.due(a), world.shop.stored.held.size]).toEqual([6000, 0]);
  await scenario.save(a, own);
  expect(await scenario.settle()).toBe(0);
});

test('the Undo of a correction that another phone also made is asked about', async ({ scenario }) => {
  const { a, b } = scenario;
  await openRoute(scenario);
  await mark(scenario, a, 1000);
  await scenario.sync(a, b);
  const [undo] = await markApart(scenario, [a, b], 2000);
  await scenario.sync(a, b);
  await scenario.save(a, undo);
  expect(await scenario.settle()).toBe(12_000);
  expect(await scenario.attention(a)).toMatchObject([{ typed: { quantityMilli: 1000 } }]);
});

test('a repeat that a rewind dropped comes back, although the first mark was undone meanwhile', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  await openRoute(scenario);
  const [undo] = await markApart(scenario, [a, b]);
  await scenario.sync(a);
  const rewind = await world.dump();
  await scenario.sync(b);
  await rewind();
  await scenario.save(a, undo);
  await scenario.sync(a);
  expect([await scenario.due(a), await scenario.settle(), await scenario.attention(b)]).toEqual([0, 6000, []]);
});

test('two phones that deliver a skipped day after all clash, and an answer can be undone', async ({ scenario }) => {
  const { a, b, world } = scenario;
  await openRoute(scenario);
  await mark(scenario, a, 0);
  await scenario.sync(a, b);
  await mark(scenario, a, 1000);
  await mark(scenario, b, 2000);
  await scenario.sync(a, b);
  const [card] = await scenario.attention(b);
  expect([await scenario.due(b), card.typed.quantityMilli]).toEqual([6000, 2000]);
  const used = await scenario.save(b, retrying(world, b.screen, card));
  expect(await scenario.due(b)).toBe(12_000);
  await scenario.save(b, { write: (tx) => undoAnswer(tx, used), most: 2 });
  expect([await scenario.settle(), (await scenario.attention(b)).length]).toEqual([6000, 1]);
});

test("a helper's differing delivery goes to the owner with both quantities, and the rest of their day counts", async ({
  scenario,
}) => {
  const { a, world } = scenario;
  const [one] = await openRoute(scenario, 2);
  const helper = await scenario.hire('Raju', 'helper');
  await mark(scenario, a, 0);
  await scenario.save(helper, undoing(await scenario.save(helper, deliveringAll(DAYS[0]))));
  await scenario.save(helper, deliveringAll(DAYS[0]));
  await scenario.save(helper, deliveringAll(DAY, { [one]: 1500 }));
  await scenario.sync(a, helper, a);
  expect(await scenario.due(helper)).toBe(3 * 6000);

  const requests = JSON.parse((await world.shop.send('GET', '/held')).text);
  const [{ previews, balances }, ...others] = await world.timeline.until(readBundles(a.book, requests));
  expect([others, balances[0].afterPaise]).toEqual([[], 3 * 6000 + 9000]);
  expect(previews).toMatchObject([{ before: { deleted: true }, asked: { quantityMilli: 1500 } }]);
  expect(Object.keys(previews[0].outdated)).toEqual(['quantityMilli']);
  const held = [...world.shop.stored.held.values()];
  expect(await answer(world, 'accept', held)).toEqual([]);
  await answer(world, 'accept', held, shownValues(previews[0]));
  expect(await scenario.settle()).toBe(3 * 6000 + 9000);
});

test('a day that is marked afresh after a rewind, or before a restore, is not charged twice', async ({ scenario }) => {
  const { a, b, world } = scenario;
  const [one] = await openRoute(scenario, 3);
  const rewind = await world.dump();
  await scenario.save(a, deliveringAll(DAY));
  await scenario.save(a, deliveringAll(DAYS[0], { [one]: 0 }));
  await scenario.sync(a);
  const { content } = await world.timeline.until(writeBackup(a.book));
  await rewind();
  await world.timeline.pass(1000);
  await scenario.save(b, deliveringAll(DAY, { [one]: 2000 }));
  await scenario.sync(b);
  expect((await world.shop.restore(content)).counts.entry).toMatchObject({ added: 3, updated: 2, conflicts: 1 });
  await world.shop.read();
  expect(await scenario.settle()).toBe(6 * 6000);
  expect(await scenario.attention(a)).toMatchObject([{ action: 'edit', typed: { quantityMilli: 1000 } }]);
});

test('a delivery keeps its day, home and meaning, and one that is deleted counts as skipped', async ({ scenario }) => {
  const { a } = scenario;
  await openRoute(scenario);
  const [{ after }] = await scenario.save(a, deliveringAll(DAY));
  for (const fields of [{ date: DAYS[0] }, { customerId: '' }, { mode: 'cash' }, { category: 'Opening balance' }])
    await expect(scenario.save(a, { write: (tx) => editEntry(tx, after, fields) })).rejects.toThrow(
      'entry_of_delivery',
    );
  await scenario.save(a, deleting(after));
  expect(await scenario.save(a, deliveringAll(DAY))).toEqual([]);
  expect(await scenario.settle()).toBe(0);
});

test('a phone that is still downloading marks no day, since its balance may count that day already', async ({
  scenario,
}) => {
  const { a, b } = scenario;
  await openRoute(scenario);
  const stop = await stopOn(scenario, b);
  await mark(scenario, a, 1000);
  await scenario.sync(a);
  await b.replaceStorage();
  // A skip could be corrected to a charge.
  for (const quantityMilli of [2000, 0])
    await expect(scenario.save(b, marking(stop, quantityMilli))).rejects.toMatchObject({ code: 'still_downloading' });
});
