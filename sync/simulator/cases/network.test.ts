import { expect } from 'vitest';
import { withColumnsRead } from '../../client/reply';
import { retrying } from '../actions/attention';
import { addingUnchecked, editing } from '../actions/entries';
import { restEntry } from '../actions/rest';
import { test } from './stage';

test('an invalid change between two good ones holds neither back, and can be fixed', async ({ stage }) => {
  const { a, b, world } = stage;
  await stage.give(a, 100);
  await stage.save(a, addingUnchecked(world.random.id(), stage.fields(2e12)));
  await stage.give(a, 20);
  await stage.sync(a, b);
  expect(await stage.due(b)).toBe(120);
  const [item, ...others] = await stage.attention(a);
  expect([item.code, item.typed.amountPaise, others]).toEqual(['bad_amount', 2e12, []]);

  await stage.save(a, retrying(world, a.screen, item, { amountPaise: 3 }));
  expect(await stage.settle()).toBe(123);
  expect(await stage.attention(a)).toEqual([]);
});

test.for(['401', '429', '500', 'portal', 'portal with JSON', 'reply from a cache'])(
  'a reply of "%s" takes nothing from the outbox, which drains later with no tap',
  async (event, { stage }) => {
    const { a, world } = stage;
    await stage.give(a, 100);
    a.network.nextEvent = () => event;
    a.open();
    await world.timeline.pass(90_000);
    expect(world.faults[event]).toBeGreaterThan(2);
    expect(await a.book.db.outbox.toArray()).toEqual([expect.not.objectContaining({ applied: true })]);
    expect(await stage.settle()).toBe(100);
  },
);

test.for(['request lost', 'reply lost'])(
  'with every %s, the wait times out and sync converges',
  async (event, { stage }) => {
    const { a, world } = stage;
    await stage.give(a, 100);
    a.network.nextEvent = () => event;
    const tab = a.open();
    await world.timeline.pass(120_000);
    expect(tab.connection.failure.kind).toBe('timeout');
    expect(await stage.settle()).toBe(100);
  },
);

test('a page killed at any write of a save or a sync loses nothing that was shown as saved', async ({ stage }) => {
  const { a, world } = stage;
  let saved = 0;
  for (let writes = 0, isKilled = true; isKilled; writes++) {
    const { tab } = a;
    a.writesToLive = writes;
    saved += await stage.give(a, 100).then(
      ({ amountPaise }) => amountPaise,
      () => 0,
    );
    void tab.client.sync();
    await world.timeline.pass(10_000);
    isKilled = !tab.isAlive;
    a.kill();
    expect(await stage.due(a)).toBe(saved);
    await stage.sync(a);
  }
  expect(world.faults['device killed inside a transaction']).toBeGreaterThan(8);
  expect(await stage.settle()).toBe(saved);
});

test.for([
  ['server killed before the commit', false],
  ['server killed after the commit', true],
  ['PostgreSQL killed before the commit', false],
  ['PostgreSQL killed after the commit', true],
])('with the %s, the entry is kept once', async ([event, isCommitted], { stage }) => {
  const entry = await stage.give(stage.a, 100);
  stage.a.network.next.push(event);
  expect(await stage.a.sync()).toMatchObject({ result: 'failed' });
  expect(stage.entry(entry) !== undefined).toBe(isCommitted);
  expect(await stage.settle()).toBe(100);
});

test('a pull among REST writes and pushes that really run at once skips no row', async ({ stage }) => {
  const { shop, random } = stage.world;
  const exchange = async (more) => {
    const request = { protocol: 1, nonce: 'n', shopId: shop.owner.shopId, kinds: ['entry'], pageSize: 3, ...more };
    return JSON.parse((await shop.send('POST', '/sync', request)).text);
  };
  const written = new Set();
  async function byRest() {
    const { method, path, body } = restEntry(stage.world);
    await shop.send(method, path, body);
    written.add(body.id);
  }
  async function byPush() {
    const args = { id: random.id(), fields: stage.fields(100) };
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
  async (hours, { stage }) => {
    const { a, b } = stage;
    a.clockAheadMs = hours * 3_600_000;
    const entry = await stage.give(a, 100);
    await stage.sync(a, b);
    await stage.save(b, editing(entry, { amountPaise: 70 }));
    await stage.give(a, 5);
    const tabs = [a.open(), b.open()];
    expect(await stage.settle()).toBe(75);
    expect(tabs.map(({ connection }) => connection.clockWrong)).toEqual([true, false]);
  },
);

test('an entry whose reply was lost stays on screen through a partial catch-up', async ({ stage }) => {
  const { a, b } = stage;
  const entry = await stage.give(a, 5000);
  await stage.syncUnheard(a);
  for (let batch = 0; batch < 9; batch++) {
    await stage.giveMany(b, 100);
    await stage.sync(b);
  }
  await stage.save(b, editing(entry, { amountPaise: 7000 }));
  await stage.sync(b);

  a.kill();
  a.pageSize = 300;
  await stage.syncOnly(a, 1);
  const { entries } = await a.screen.look();
  expect(entries).toHaveLength(300);
  expect(entries.filter(({ id }) => id === entry.id)).toMatchObject([{ amountPaise: 5000 }]);
  expect(await stage.settle()).toBe(97_000);
});
