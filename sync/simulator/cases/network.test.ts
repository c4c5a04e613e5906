import { expect } from 'vitest';
import { withColumnsRead } from '../../client/reply';
import { retrying } from '../actions/attention';
import { addingUnchecked, editing } from '../actions/entries';
import { restEntry } from '../actions/rest';
import { test } from './scenario';

test('an invalid change between two good ones holds neither back, and can be fixed', async ({ scenario }) => {
  const { a, b, world } = scenario;
  await scenario.give(a, 100);
  await scenario.save(a, addingUnchecked(world.random.id(), scenario.fields(2e12)));
  await scenario.give(a, 20);
  await scenario.sync(a, b);
  expect(await scenario.due(b)).toBe(120);
  const [item, ...others] = await scenario.attention(a);
  expect([item.code, item.typed.amountPaise, others]).toEqual(['bad_amount', 2e12, []]);

  await scenario.save(a, retrying(world, a.screen, item, { amountPaise: 3 }));
  expect(await scenario.settle()).toBe(123);
  expect(await scenario.attention(a)).toEqual([]);
});

test.for(['401', '429', '500', 'portal', 'portal with JSON', 'reply from a cache'])(
  'a reply of "%s" takes nothing from the outbox, which drains later with no tap',
  async (event, { scenario }) => {
    const { a, world } = scenario;
    await scenario.give(a, 100);
    a.network.nextEvent = () => event;
    a.open();
    await world.timeline.pass(90_000);
    expect(world.faults[event]).toBeGreaterThan(2);
    expect(await a.book.db.outbox.toArray()).toEqual([expect.not.objectContaining({ applied: true })]);
    expect(await scenario.settle()).toBe(100);
  },
);

test.for(['request lost', 'reply lost'])(
  'with every %s, the wait times out and sync converges',
  async (event, { scenario }) => {
    const { a, world } = scenario;
    await scenario.give(a, 100);
    a.network.nextEvent = () => event;
    const tab = a.open();
    await world.timeline.pass(120_000);
    expect(tab.connection.failure.kind).toBe('timeout');
    expect(await scenario.settle()).toBe(100);
  },
);

test('a page killed at any write of a save or a sync loses nothing that was shown as saved', async ({ scenario }) => {
  const { a, world } = scenario;
  let saved = 0;
  for (let writes = 0, isKilled = true; isKilled; writes++) {
    const { tab } = a;
    a.writesToLive = writes;
    saved += await scenario.give(a, 100).then(
      ({ amountPaise }) => amountPaise,
      () => 0,
    );
    void tab.client.sync();
    await world.timeline.pass(10_000);
    isKilled = !tab.isAlive;
    a.kill();
    expect(await scenario.due(a)).toBe(saved);
    await scenario.sync(a);
  }
  expect(world.faults['device killed inside a transaction']).toBeGreaterThan(8);
  expect(await scenario.settle()).toBe(saved);
});

test.for([
  ['server killed before the commit', false],
  ['server killed after the commit', true],
  ['PostgreSQL killed before the commit', false],
  ['PostgreSQL killed after the commit', true],
])('with the %s, the entry is kept once', async ([event, isCommitted], { scenario }) => {
  const entry = await scenario.give(scenario.a, 100);
  scenario.a.network.next.push(event);
  expect(await scenario.a.sync()).toMatchObject({ result: 'failed' });
  expect(scenario.entry(entry) !== undefined).toBe(isCommitted);
  expect(await scenario.settle()).toBe(100);
});

test('a pull among REST writes and pushes that really run at once skips no row', async ({ scenario }) => {
  const { shop, random } = scenario.world;
  const exchange = async (more) => {
    const request = { protocol: 1, nonce: 'n', shopId: shop.owner.shopId, kinds: ['entry'], pageSize: 3, ...more };
    return JSON.parse((await shop.send('POST', '/sync', request)).text);
  };
  const written = new Set();
  async function byRest() {
    const { method, path, body } = restEntry(scenario.world);
    await shop.send(method, path, body);
    written.add(body.id);
  }
  async function byPush() {
    const args = { id: random.id(), fields: scenario.fields(100) };
    await exchange({ mutations: [{ id: random.id(), name: 'entry.add', v: 1, at: '', args }] });
    written.add(args.id);
  }

  let reply = await exchange({});
  const pulled = new Set();
  let isWriting = true;
  const writers = [byRest, byRest, byPush, byPush].map(async (write) => {
    for (let count = 0; count < 25; count++) await write();
  });
  const writing = Promise.all(writers).finally(() => (isWriting = false));
  for (let isLast = false; !isLast; isLast &&= reply.atHead) {
    isLast = !isWriting;
    reply = await exchange({ seen: reply.head, cursor: reply.cursor });
    for (const { id } of withColumnsRead(reply).rows.entry ?? []) pulled.add(id);
  }
  await writing;
  expect(pulled.size).toBe(100);
  expect(pulled).toEqual(written);
});

test.for([1, -1, 365 * 24, -365 * 24])(
  'a clock %i hours out still syncs, and only it warns',
  async (hours, { scenario }) => {
    const { a, b } = scenario;
    a.clockAheadMs = hours * 3_600_000;
    const entry = await scenario.give(a, 100);
    await scenario.sync(a, b);
    await scenario.save(b, editing(entry, { amountPaise: 70 }));
    await scenario.give(a, 5);
    const tabs = [a.open(), b.open()];
    expect(await scenario.settle()).toBe(75);
    expect(tabs.map(({ connection }) => connection.clockWrong)).toEqual([true, false]);
  },
);

test('an entry whose reply was lost stays on screen through a partial catch-up', async ({ scenario }) => {
  const { a, b } = scenario;
  const entry = await scenario.give(a, 5000);
  await scenario.syncUnheard(a);
  for (let batch = 0; batch < 9; batch++) {
    await scenario.giveMany(b, 100);
    await scenario.sync(b);
  }
  await scenario.save(b, editing(entry, { amountPaise: 7000 }));
  await scenario.sync(b);

  a.kill();
  a.pageSize = 300;
  await scenario.syncOnly(a, 1);
  const { entries } = await a.screen.look();
  expect(entries).toHaveLength(300);
  expect(entries.filter(({ id }) => id === entry.id)).toMatchObject([{ amountPaise: 5000 }]);
  expect(await scenario.settle()).toBe(97_000);
});
