import type { Reply } from '../contract/api';
import { readBacklog } from '../../pwa/src/data/sync/read-backlog';
import { readMeta } from '../../pwa/src/data/store/tables';
import { KINDS } from './kinds';
import { checkBalances } from './model/balances';
import { checkNoTwins, checkSameRows } from './model/screens';
import { Copies } from './model/copies';
import type { Outcomes } from './model/promises';
import { assertThat } from './model/rows';
import type { Device } from './harness/device';
import type { World } from './world';

const DAY_MS = 86_400_000;
const STALLED_AFTER_MS = 30 * 60_000;
const STALLED_AFTER_EXCHANGES = 3000;

/** Stops the faults, lets the devices sync with no tap from anyone, and checks all that is promised. */
export async function checkOutcome(world: World): Promise<Outcomes> {
  world.log('the faults stop');
  world.faultsStopped = true;
  for (const device of world.devices) {
    Object.assign(device, { isDiskFull: false, writesToLive: Infinity });
    Object.assign(device.network, { nextEvent: () => 'delivered', next: [] });
  }
  await waitUntilSynced(world);
  // Damage is found by the daily check; or by the one after, if it came in the middle of a repair.
  for (let day = 0; day < 2 && world.devices.some(({ isDamaged }) => isDamaged); day++) {
    world.log('a day passes');
    for (const device of world.devices) device.clockAheadMs += DAY_MS;
    for (const { tabs } of world.devices) tabs[0]?.loop?.wake();
    await waitUntilSynced(world);
  }

  const { shop, promises } = world;
  await shop.read();
  for (const device of world.devices) {
    device.isDamaged = false;
    await device.screen.check();
    const isWarned = device.screen.attention.some(({ source }) => source === 'damage');
    assertThat(
      !isWarned || world.faults['local copy damaged'],
      () => `${device.name} warns of damage that no fault did`,
    );
    await checkEqualsServer(world, device);
  }
  const attention = Copies.ofCards(world.devices.flatMap(({ screen }) => screen.attention));
  const counts = promises.checkKept(shop.rows, attention);
  checkNoTwins(shop.rows.entry ?? new Map());
  await checkServerBalances(world);
  return counts;
}

async function waitUntilSynced(world: World): Promise<void> {
  const [deadline, mostExchanges] = [world.timeline.now + STALLED_AFTER_MS, world.exchanges + STALLED_AFTER_EXCHANGES];
  for (let pause = 2000; ; pause = Math.min(2 * pause, 60_000)) {
    for (const device of world.devices) if (!device.isLeaving && !device.tabs.some(({ loop }) => loop)) device.open();
    await world.timeline.pass(pause);
    const unsynced = await findUnsynced(world);
    if (!unsynced) return;
    assertThat(world.timeline.now < deadline && world.exchanges < mostExchanges, () => `stalled: ${unsynced}`);
  }
}

async function findUnsynced({ devices, shop }: World): Promise<string | undefined> {
  for (const { book, name, isLeaving, now, tabs } of devices) {
    const state = await readMeta(book.db, 'sync');
    const isChecked = state?.checkedAt != null && Math.abs(now() - state.checkedAt) < DAY_MS && !state.repair;
    const isAtHead = state?.seen?.stamp === shop.head.stamp && state.cursor?.version === shop.head.version;
    if (isChecked && isAtHead && !isLeaving) {
      const { waiting, recovering, filling, complete } = await book.read(readBacklog);
      if (waiting === 0 && !recovering && !filling && complete) continue;
    }
    const failures = tabs.map(({ connection }) => connection.failure?.cause ?? connection.failure?.message);
    return `${name} is at ${JSON.stringify(state)}, with ${await book.db.outbox.count()} queued; ${failures.join()}`;
  }
}

/** A change that waits under Needs attention for its row or customer is still drawn, so it is set aside first. */
async function checkEqualsServer({ shop }: World, device: Device): Promise<void> {
  const { outbox } = device.book.db;
  const deferred = await outbox.toArray();
  assertThat(
    deferred.every(({ later }) => later?.lasting),
    () => `stalled: ${device.name} has ${JSON.stringify(deferred)}`,
  );
  if (deferred.length > 0) {
    await outbox.clear();
    await device.screen.look();
    await outbox.bulkPut(deferred);
  }
  for (const { name } of KINDS)
    checkSameRows(device.name, device.screen.rows[name] ?? [], shop.rows[name] ?? new Map());
  assertThat(device.screen.balances.has('*'), () => `stalled: ${device.name} shows no balances`);
}

async function checkServerBalances({ shop }: World): Promise<void> {
  const { text } = await shop.send('GET', '/customers/user');
  const sums = (JSON.parse(text) as Reply<'GET /customers'>).map(
    ({ id, income, expenses }) =>
      [id, { givenPaise: Math.round(expenses * 100), receivedPaise: Math.round(income * 100) }] as const,
  );
  const [entries = [], customers = []] = ['entry', 'customer'].map((kind) => [...(shop.rows[kind]?.values() ?? [])]);
  checkBalances('the server', new Map(sums), entries, customers);
}
