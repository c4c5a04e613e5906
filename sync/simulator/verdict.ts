import type { Reply } from '../contract/api';
import type { AttentionItem } from '../../pwa/src/data/attention/attention';
import type { Book } from '../../pwa/src/data/store/book';
import { waitingOffers } from '../../pwa/src/data/sync/held-offers';
import { idOf } from '../../pwa/src/ledger/kinds/rows';
import { readBacklog } from '../../pwa/src/data/sync/read-backlog';
import { readMeta, type HeldOffer } from '../../pwa/src/data/store/tables';
import { KINDS } from './kinds';
import { checkBalances } from './model/balances';
import { checkNoTwins, checkSameRows } from './model/screens';
import { Copies } from './model/copies';
import type { Files } from './model/files';
import type { Outcomes } from './model/promises';
import { assertThat, type Rows, type Stored, type Values } from './model/rows';
import { checkStock } from './model/stock';
import type { Device } from './harness/device';
import { takeImage } from './harness/disk';
import type { World } from './world';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const STALLED_AFTER_MS = 30 * 60_000;
const STALLED_AFTER_EXCHANGES = 3000;

export type Counts = Outcomes & ReturnType<Files['checkKept']>;

/** Stops the faults, lets the devices sync with no tap from anyone, and checks all that is promised. */
export async function checkOutcome(world: World): Promise<Counts> {
  world.log('the faults stop');
  world.faultsStopped = true;
  for (const device of world.devices) {
    Object.assign(device, { isDiskFull: false, writesToLive: Infinity });
    Object.assign(device.network, { nextEvent: () => 'delivered', next: [], offlineUntil: 0 });
    Object.assign(device.network.files, { nextEvent: () => 'delivered', next: [] });
  }
  await waitUntilSynced(world);
  // Damage is found by the daily check; or by the one after, if it came in the middle of a repair.
  for (let day = 0; day < 2 && world.devices.some(({ isDamaged }) => isDamaged); day++) {
    world.log('a day passes');
    for (const device of world.devices) device.clockAheadMs += DAY_MS;
    for (const { tabs } of world.devices) tabs[0]?.loop?.wake();
    await waitUntilSynced(world);
  }

  // Going back to a dump that fell between a row and its bytes shows in no reply, and is found by the hourly check.
  if (world.faults['database rewound'] && (await findMissingFile(world))) {
    world.log('an hour passes');
    for (const device of world.devices) device.clockAheadMs += HOUR_MS;
    for (const { tabs } of world.devices) tabs[0]?.loop?.wake();
  }
  if (await findMissingFile(world)) await waitUntilSynced(world, findMissingFile);

  const { shop, promises } = world;
  await shop.read();
  const devices = world.devices.filter(({ isErased }) => !isErased);
  for (const device of world.devices) if (device.isErased) await checkEmpty(device);
  const cards: AttentionItem[] = [];
  for (const device of devices) {
    device.isDamaged = false;
    await device.screen.check();
    const isWarned = device.screen.attention.some(({ source }) => source === 'damage');
    assertThat(
      !isWarned || world.faults['local copy damaged'],
      () => `${device.name} warns of damage that no fault did`,
    );
    cards.push(...device.screen.attention);
    await checkEqualsServer(world, device);
  }
  const onDevices = Copies.ofCards(cards);
  for (const { book } of devices)
    for (const { row, orphan } of await waitingOffers(book.db).toArray()) if (orphan) onDevices.addRow(row);
  const counts = promises.checkKept(shop.stored, onDevices);
  world.authority.checkJournal(await shop.readJournal());
  checkNoTwins(shop.rows.entry ?? new Map());
  await checkServerBalances(world);
  await checkServerStock(world);
  const [files, ...phones] = await world.everyFile();
  return { ...counts, ...world.files.checkKept(files!, phones) };
}

async function findMissingFile(world: World): Promise<string | undefined> {
  const [server, ...phones] = await world.everyFile();
  const missing = world.files.findMissing(world.shop.stored, server!, phones);
  return missing && `the server lacks the file ${missing}`;
}

async function waitUntilSynced(world: World, findMore?: typeof findUnsynced): Promise<void> {
  const [deadline, mostExchanges] = [world.timeline.now + STALLED_AFTER_MS, world.exchanges + STALLED_AFTER_EXCHANGES];
  for (let pause = 2000; ; pause = Math.min(2 * pause, 60_000)) {
    for (const device of world.devices)
      if (!device.isLeaving && !device.isErased && !device.tabs.some(({ loop }) => loop)) device.open();
    await world.timeline.pass(pause);
    const unsynced = (await findUnsynced(world)) ?? (await findMore?.(world));
    if (!unsynced) return;
    assertThat(world.timeline.now < deadline && world.exchanges < mostExchanges, () => `stalled: ${unsynced}`);
  }
}

async function findUnsynced({ devices, shop }: World): Promise<string | undefined> {
  for (const { book, name, isLeaving, now, tabs, signIn, isErased } of devices) {
    if (isErased) continue;
    const state = await readMeta(book.db, 'sync');
    const isChecked = state?.checkedAt != null && Math.abs(now() - state.checkedAt) < DAY_MS && !state.repair;
    const isAtHead = state?.seen?.stamp === shop.head.stamp && state.cursor?.version === shop.head.version;
    if (isChecked && isAtHead && !isLeaving && !signIn.isEnded && !state.recovery) {
      const { waiting, recovering, filling, complete } = await book.read(readBacklog);
      const misled = await findMisleadingRequest(book, shop.stored);
      if (misled) return `${name} shows ${misled}`;
      if (waiting === 0 && !recovering && !filling && complete) continue;
    }
    const failures = tabs.map(({ connection }) => connection.failure?.cause ?? connection.failure?.message);
    return `${name} is at ${JSON.stringify(state)}, with ${await book.db.outbox.count()} queued; ${failures.join()}`;
  }
}

const lacksParent = ({ customerId, entryId }: Values, book: Rows) =>
  !book.customer?.has(String(customerId)) || Boolean(entryId && !book.entry?.has(entryId as string));

/** A change is kept as waiting, for the owner or for its parent, exactly while it does. */
async function findMisleadingRequest({ db }: Book, { held, rows }: Stored): Promise<string | undefined> {
  for (const { mutation, status } of await db.held.toArray())
    if (held.has(mutation.id) !== (status === 'waiting')) return `${mutation.id} as ${status}`;
  const offered = new Set([...held.values()].flatMap(({ row, rowId }) => (row ? rowId : [])));
  const isWaiting = ({ row, orphan }: HeldOffer) => (orphan ? lacksParent(row, rows) : offered.has(idOf(row)));
  const gone = (await waitingOffers(db).toArray()).find((offer) => !isWaiting(offer));
  return gone && `${JSON.stringify(gone.row)} as waiting`;
}

async function checkEmpty({ book, name }: Device): Promise<void> {
  const { facts, stamps: _stamps, ...tables } = await takeImage(book);
  const left = Object.entries(tables).flatMap(([table, { keys }]) => (keys.length > 0 ? table : []));
  assertThat(
    left.length === 0 && facts?.keys.join() === 'closed,erased',
    () => `${name} was erased, but has ${left.join()} ${facts?.keys.join()}`,
  );
}

/** A change that waits under Needs attention for its row or customer is still drawn, so it is set aside first. */
async function checkEqualsServer({ shop }: World, device: Device): Promise<void> {
  const deferred = await device.book.db.outbox.toArray();
  assertThat(
    deferred.every(({ later }) => later?.lasting),
    () => `stalled: ${device.name} has ${JSON.stringify(deferred)}`,
  );
  if (deferred.length > 0) {
    await device.book.write((tables) => tables.outbox.clear());
    await device.screen.look();
    await device.book.write((tables) => tables.outbox.bulkPut(deferred));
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

async function checkServerStock({ shop }: World): Promise<void> {
  const items = JSON.parse((await shop.send('GET', '/items')).text) as Reply<'GET /items'>;
  const left = new Map(items.map(({ id, stock }) => [id, Math.round(stock * 1000)]));
  const rows = Object.fromEntries(KINDS.map(({ name }) => [name, [...(shop.rows[name]?.values() ?? [])]]));
  checkStock('the server', (itemId) => left.get(itemId), rows);
}
