// What each release stored and sent, opened by today's code. If a test here fails, mend the code and not the files.
import Dexie from 'dexie';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { readAttention } from '../../pwa/src/data/attention/attention';
import { readRequests } from '../../pwa/src/data/attention/requests';
import { readCustomers } from '../../pwa/src/data/customers/read-customers';
import { claimDraft } from '../../pwa/src/data/drafts/claim-draft';
import { readOriginals } from '../../pwa/src/data/files/originals';
import { readStoredFile, readStoredThumbnail } from '../../pwa/src/data/files/stored-files';
import { readBundles } from '../../pwa/src/data/held/read-bundles';
import { readNextNumber } from '../../pwa/src/data/invoices/series';
import { readRememberedItems } from '../../pwa/src/data/invoices/remembered-items';
import { readRemarks, readStands } from '../../pwa/src/data/remarks/read-remarks';
import { readLevels } from '../../pwa/src/data/stock/read-stock';
import { readMeta } from '../../pwa/src/data/store/tables';
import { itemIdOf } from '../../pwa/src/ledger/items/item-id';
import { auditCopy } from '../../pwa/src/data/sync/audit';
import { readBacklog } from '../../pwa/src/data/sync/read-backlog';
import { readShopFigures } from '../../pwa/src/data/reports/read-figures';
import { Browser } from '../sign-ins/browser';
import { KINDS } from '../simulator/kinds';
import { startInbox } from '../simulator/harness/inbox';
import { Server } from '../simulator/harness/server';
import { storageFrom } from './device-image';
import { CHECKSUM_VERSION } from '../../pwa/src/ledger/kinds/checksum';
import { IMPORTED } from './expected';
import { ask, Member } from './member';
import { LOGIN, Owner } from './owner';
import { filesIn, RELEASES } from './releases';
import { servedTo, shownBy } from './shown';
import { rowsOf, snapshotOf } from './stored';

/** Release 0.1.0's sign-in: the user as it was then, and the token's copy for the service worker. */
async function signInAsReleased(browser, { token, user }) {
  const { memberId, role, shops, loginPhone, hasPassword, deviceName, shopLanguage, ...released } = user;
  browser.stored.set('token', token).set('user', JSON.stringify(released)).set('language', user.language);
  const device = new Dexie('bahi-device');
  device.version(1).stores({ signIn: '', books: 'shopId' });
  await device.books.put({ shopId: user.shopId });
  await device.signIn.put({ shopId: user.shopId, token }, 'current');
  device.close();
}

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const soon = (check) => vi.waitFor(check, 30_000);
const sugarIn = async (book) => (await book.read(readLevels))(itemIdOf('Sugar'));
const heldIn = async (owner) => (await owner.json('GET /held')).map(({ by, cause }) => `${by}, ${cause}`);
const dueIn = async (owner) => (await owner.json('GET /customers'))[0].balanceDue;

async function acceptAll(owner) {
  const ids = (await owner.json('GET /held')).map(({ id }) => id);
  expect(await owner.json('POST /held/accept', { ids })).toEqual({ done: ids, left: [] });
}

/** A new shop takes the profile's values, but not its plan or its past, and gives the picture another path. */
function asRestored({ kind, row }) {
  const { plan, profileImage, history, createdAt, createdBy, ...taken } = row;
  return { kind, row: kind === 'profile' ? taken : row };
}

const releases = readdirSync(RELEASES).filter((name) => !name.startsWith('.'));

test('there is a release to open', () => expect(releases).not.toEqual([]));

describe.for(releases)('release %s', (version) => {
  const files = filesIn(path.join(RELEASES, version));
  const expected = readJson(files.expected);
  const isFirst = version === '0.1.0';
  const handedOut = isFirst ? undefined : readJson(files.handedOut);
  let server, inbox, dumpDir, owner, rewind;
  beforeAll(async () => {
    dumpDir = mkdtempSync(path.join(tmpdir(), 'bahi-dumps-'));
    // A server that can send nothing runs no job.
    inbox = await startInbox();
    const mail = ['--smtp-url', inbox.url, '--mail-from', 'bahi@example.com', '--quiet-hours', '0-0'];
    server = await Server.start({ dump: files.dump, flags: ['--dump-dir', dumpDir, ...mail] });
    owner = await Owner.signIn(server, { ...LOGIN, shopId: handedOut?.shops.kirana });
    rewind = await snapshotOf(server);
  }, 180_000);
  beforeEach(() => rewind());
  afterAll(async () => {
    await server?.stop();
    inbox.stop();
    rmSync(dumpDir, { recursive: true });
  });

  const statusWith = async (token) => (await server.send({ method: 'GET', path: '/auth/me', token })).status;
  const openLink = (link) => fetch(server.url + link);

  /** The release's phone, with no network. */
  async function openBrowser() {
    const browser = new Browser(server.url, await storageFrom(readFileSync(files.device)));
    if (isFirst) await signInAsReleased(browser, await owner.json('POST /auth/login', LOGIN));
    else for (const [key, value] of Object.entries(readJson(files.localStorage))) browser.stored.set(key, value);
    browser.online = false;
    return browser;
  }

  test('its dump restores, with the book and all that only the server keeps', async () => {
    expect(await servedTo(owner)).toEqual(expected.inTheDump);
    const customers = await owner.json('GET /customers?sortBy=dueAmount');
    expect(customers.map(({ balanceDue }) => balanceDue).filter(Boolean)).toEqual(expected.balancesDue);

    expect(await owner.json('GET /auth/me')).toMatchObject({ email: LOGIN.email, hasRecoveryCode: true });
    expect((await owner.call(`GET ${owner.user.profileImage}`)).headers.get('content-type')).toBe('image/jpeg');
    expect((await owner.json('GET /files')).missing).toEqual([]);
    expect(await owner.json('GET /imports')).toMatchObject(expected.imports);
    expect(await owner.upload('POST /import', 'file', 'old.csv', IMPORTED)).toMatchObject({
      entriesAdded: 0,
      entriesKnown: 1,
    });
    const alerted = customers.find(({ smsAlerts }) => smsAlerts);
    expect(await owner.json(`GET /alerts/customer/${alerted.id}`)).toMatchObject([{ outcome: 'sent' }]);
    const link = await owner.json(`GET /links/${customers[0].id}`);
    expect(await (await openLink(new URL(link.url, server.url).pathname)).text()).toContain(
      expected.onTheLargestStatement,
    );
    // It fails on a balance that its entries do not come to, and on a damaged file.
    await server.run('check');
  });

  test('its requests are each applied once, and keep their digests', async () => {
    const requests = readJson(files.requests);
    for (const { digest, request } of [...requests, ...requests]) {
      const [{ id }] = request.mutations;
      expect((await owner.json('POST /sync', request)).receipts).toEqual([{ id, outcome: 'applied' }]);
      const kept = `SELECT encode(digest, 'hex') AS digest FROM journal WHERE change_id = $1 AND digest IS NOT NULL`;
      expect(await server.database.query(kept, [id])).toEqual([{ digest }]);
    }
    expect(await servedTo(owner)).toEqual(expected.withTheUnsent);
  });

  test("its device's database opens with what was unsent, and syncs", async () => {
    const phone = await owner.phone(await storageFrom(readFileSync(files.device)));
    // A field that has been added since must not make the copy look damaged.
    const asked = {
      protocol: 1,
      shopId: owner.user.shopId,
      kinds: KINDS.map(({ name }) => name),
      checksums: CHECKSUM_VERSION,
    };
    expect(await auditCopy(phone.book)).toEqual((await owner.json('POST /sync', asked)).checksums);
    for (const waiting of [expected.waiting, 0]) {
      expect(await phone.book.read(readBacklog)).toMatchObject({ waiting });
      expect(await shownBy(phone)).toEqual(expected.withTheUnsent);
      expect(await phone.book.read(readAttention)).toMatchObject(expected.attention);
      expect((await phone.book.read(readShopFigures)).figures.byMeaning.sale).toBeGreaterThan(0);
      expect(await auditCopy(phone.book)).not.toBeNull();
      expect(await phone.book.db.drafts.get('example')).toEqual({ note: 'Half typed' });
      await phone.sync();
    }
    expect((await owner.json('GET /files')).missing).toEqual([]);
    expect(await servedTo(owner)).toEqual(expected.withTheUnsent);
  });

  test.for(['page', 'service worker'])(
    "its sign-in is the owner's, offline too, and the %s sends with it",
    async (sender) => {
      const browser = await openBrowser();
      const tab = await browser.openTab({ syncs: sender === 'page' });
      expect(tab.signedInUser()).toMatchObject({ role: 'owner', memberId: owner.user.memberId, hasPassword: true });
      expect(await shownBy({ book: tab.currentBook() })).toEqual(expected.withTheUnsent);
      const [shop] = await tab.readShops(tab.signedInUser());
      expect(shop).toMatchObject({ isOpen: true, duesPaise: expect.any(Number) });

      browser.online = true;
      if (sender === 'page') tab.hear('online');
      else await tab.syncInBackground();
      await soon(async () => expect(await tab.currentBook().read(readBacklog)).toMatchObject({ waiting: 0 }));
      expect(await servedTo(owner)).toEqual(expected.withTheUnsent);
      const kept = `bahi-shop-${owner.user.shopId}`;
      expect(await browser.databases(isFirst ? undefined : kept)).toEqual([kept]);
    },
  );

  test('its backup restores into a new shop', async () => {
    const other = await Owner.register(server, { ...LOGIN, email: 'new@example.com' });
    await other.upload('POST /backup/restore', 'backupFile', 'backup.csv', readFileSync(files.backup));
    expect(await servedTo(other)).toEqual(expected.inTheDump);
  });

  // The first release stored none of the rest.
  if (isFirst) return;

  test('its full backup restores into a new shop, with its files and picture', async () => {
    const other = await Owner.register(server, { ...LOGIN, email: 'full@example.com' });
    await other.upload('POST /backup/restore', 'backupFile', 'backup.zip', readFileSync(files.fullBackup));
    expect(await servedTo(other)).toEqual(expected.inTheDump);
    expect(await rowsOf(other)).toMatchObject(readJson(files.rows).map(asRestored));
    const { used, missing } = await other.json('GET /files');
    expect([used > 0, missing]).toEqual([true, []]);
    const { profileImage } = await other.json('GET /auth/me');
    expect((await other.call(`GET ${profileImage}`)).headers.get('content-type')).toBe('image/jpeg');
  });

  test('the backup that its phone wrote restores with what was unsent', async () => {
    const other = await Owner.register(server, { ...LOGIN, email: 'phone@example.com' });
    await other.upload('POST /backup/restore', 'backupFile', 'backup.csv', readFileSync(files.deviceBackup));
    expect(await servedTo(other)).toEqual(expected.withTheUnsent);
  });

  test('each field of each row in its dump has the value that it had', async () => {
    expect(await rowsOf(owner)).toMatchObject(readJson(files.rows));
    const { book, sync } = await owner.phone();
    await sync();
    expect(await sugarIn(book)).toMatchObject(expected.sugar.inTheDump);
    const agreement = (await book.read(readRemarks)).find(({ purpose }) => purpose === 'agreement');
    expect(await book.read((tables) => readStands(tables, agreement))).toBe(true);
  });

  test('its staff, links, alerts and logs are as they were, and what was deleted stays so', async () => {
    expect((await owner.json('GET /staff')).map(({ name, role }) => `${name}, ${role}`)).toEqual(expected.staff);
    const manager = await ask(server, 'POST /auth/login', handedOut.managersLogin);
    expect(manager.user).toMatchObject({ name: 'Harpreet', role: 'manager', language: 'mr', shopLanguage: 'pa' });
    expect(await owner.json('GET /staff')).toContainEqual(expect.objectContaining({ name: 'Harpreet', links: 1 }));
    const statement = await (await openLink(handedOut.links.asha)).text();
    for (const shown of [expected.onTheLargestStatement, 'Atta', '/files/']) expect(statement).toContain(shown);

    const [bill] = await owner.json('GET /alerts/bills?month=2026-04');
    expect(bill).toMatchObject({ channel: 'email', outcome: 'sent' });
    // A reminder is listed once its job has run, so that is brought forward.
    await server.database.query(`UPDATE alerts SET due_at = now() WHERE outcome = 'waiting';
      UPDATE river_job SET state = 'available', scheduled_at = now() WHERE state = 'scheduled'`);
    const attempts = () => owner.json(`GET /alerts/customer/${bill.customerId}`);
    await soon(async () => expect((await attempts()).map(({ about }) => about).sort()).toEqual(['bill', 'reminder']));
    const actions = async (route) => (await owner.json(route)).map(({ action }) => action);
    expect(await actions('GET /auth/events')).toEqual(expect.arrayContaining(['confirmEmail', 'join', 'makeViewer']));
    expect(await actions('GET /activity?actor=Mohan')).toEqual(['hold']);

    expect(await statusWith(handedOut.signedOutToken)).toBe(401);
    expect(await owner.json(`GET /auth/shops/${handedOut.deleted.shopId}`)).toEqual({ exists: false });
    // Only the restore of an older dump reads this.
    const known = 'SELECT FROM deleted_accounts WHERE id_hash = sha256(uuid_send($1))';
    expect(await server.database.query(known, [handedOut.deleted.userId])).toHaveLength(1);
  });

  test('the codes that it handed out still work', async () => {
    const join = async (code) => (await ask(server, 'POST /auth/join', { code })).user;
    const shopId = handedOut.shops.kirana;
    expect(await join(handedOut.invitation)).toMatchObject({ name: 'Noor', role: 'helper', shopId });
    expect(await join(handedOut.deviceCode)).toMatchObject({ email: LOGIN.email, role: 'owner', shopId });

    const manager = new Member(server, await ask(server, 'POST /auth/login', handedOut.managersLogin));
    await manager.call('POST /auth/confirm-email', { code: handedOut.emailCode });
    expect([manager.user.emailConfirmed, (await manager.json('GET /auth/me')).emailConfirmed]).toEqual([false, true]);

    const newPassword = 'a new one at last';
    for (const [route, proof] of [
      ['POST /auth/reset', { token: handedOut.resetToken }],
      ['POST /auth/recover', { email: LOGIN.email, recoveryCode: handedOut.recoveryCode }],
    ]) {
      await rewind();
      await ask(server, route, { ...proof, newPassword });
      expect((await Owner.signIn(server, { ...LOGIN, password: newPassword })).user.id).toBe(owner.user.id);
    }
  });

  test('its held changes can still be accepted', async () => {
    await acceptAll(owner);
    const alerted = (await owner.json('GET /customers')).find(({ smsAlerts }) => smsAlerts);
    expect(alerted.balanceDue).toBe(expected.held.dueOnceAccepted);

    const dairy = await owner.switchTo(handedOut.shops.dairy);
    expect(dairy.user).toMatchObject({ businessName: 'Example Dairy', composition: true });
    expect([await dueIn(dairy), await heldIn(dairy)]).toEqual([expected.dairy.due, expected.dairy.held]);
    await acceptAll(dairy);
    expect(await dueIn(dairy)).toBe(expected.dairy.dueOnceAccepted);
  });

  test('its phone has, with no network, all that it kept beside the book', async () => {
    const browser = await openBrowser();
    const tab = await browser.openTab({ syncs: false });
    const book = tab.currentBook();
    expect(await sugarIn(book)).toMatchObject(expected.sugar.withTheUnsent);
    expect(await book.read((tables) => readNextNumber(tables, '2026-04-11'))).toContain(expected.nextInvoice);
    expect((await book.read(readRememberedItems)).map(({ name }) => name)).toEqual(['Rice', 'Sugar']);
    const { by, onThePhone } = expected.held;
    const bundles = await readBundles(book, await book.read((tables) => readMeta(tables, 'heldList')));
    expect(bundles).toMatchObject([{ previews: [{ request: { by } }], balances: [onThePhone] }]);
    const queues = await book.read((tables) => readMeta(tables, 'sendQueues'));
    expect(queues['bills 2026-04'].steps).toMatchObject([{ way: 'server', paise: 10_000 }]);
    const { readLinks } = await import('../../pwa/src/data/remarks/kept-links');
    expect(Object.values(await book.read(readLinks))).toContainEqual(expect.stringContaining(handedOut.links.asha));

    const { PANEL_DRAFT, described } = await import('../../pwa/src/features/entry-form/entry-draft');
    const draft = await claimDraft(book, PANEL_DRAFT, { open: async () => [], beforeReload: null });
    expect([draft.amount, described(draft, 'customer')]).toMatchObject(['120+35', { type: 'expense', mode: 'credit' }]);
    const [{ sha256, size }] = draft.tray.files;
    expect(await readStoredFile(book, sha256)).toHaveLength(size);
    expect(await readStoredThumbnail(book, sha256)).toMatchObject({ type: 'image/png' });
    const [{ file, target }] = await readOriginals(book);
    expect([file.type, (await file.text()).slice(1, 4), Object.keys(target)]).toEqual([
      'image/png',
      'PNG',
      ['entryId'],
    ]);

    const { pinOfCopy } = await import('../../pwa/src/features/lock/lock-state');
    const { tryPin } = await import('../../pwa/src/features/lock/pin');
    const raju = (await tab.readParkedPeople(owner.user.id)).find(({ name }) => name === 'Raju');
    const opens = (userId, digits) => tryPin(pinOfCopy(userId), digits, Date.now()).right;
    expect([opens(owner.user.id, '2580'), opens(raju.userId, '1470'), opens(raju.userId, '2580')]).toEqual([
      true,
      true,
      false,
    ]);

    expect(tab.useSession.getState().language).toBe('ta');
    expect((await import('../../pwa/src/app/last-place')).lastPlace(book.id)).toBe('/customers');
    expect((await import('../../pwa/src/data/alerts')).lastAlertSetup()).toMatchObject({ sms: true, email: true });
    const document = { documentElement: { dataset: {} }, querySelector: () => ({}) };
    runInNewContext(readFileSync(path.join(import.meta.dirname, '../../pwa/public/theme.js'), 'utf8'), {
      localStorage,
      document,
    });
    expect(document.documentElement.dataset.theme).toBe('dark');
  });

  test("its phone's other shop and people open offline, and all that waited there goes", async () => {
    const browser = await openBrowser();
    const tab = await browser.openTab();
    const dairy = await owner.switchTo(handedOut.shops.dairy);
    const [, unfinished] = await tab.readShops(tab.signedInUser());
    expect(unfinished).toMatchObject({ name: 'Example Dairy', duesPaise: expected.dairy.due * 100 });
    const parked = await tab.readParkedPeople(owner.user.id);
    expect(parked.map(({ name }) => name)).toEqual(['Raju', 'Meena']);
    await tab.resumePerson(parked[0].userId);
    const rajus = tab.currentBook();
    const requests = async () => (await rajus.read(readRequests)).map(({ status }) => status);
    expect(await requests()).toEqual(expected.dairy.rajusRequests);
    await tab.resumePerson(owner.user.id);
    expect(await statusWith(handedOut.loggedOutToken)).toBe(200);

    browser.online = true;
    tab.hear('online');
    const { dueOnceSent, heldOnceSent, dueOnceSentAndAccepted } = expected.dairy;
    await soon(async () => expect((await heldIn(dairy)).sort()).toEqual(heldOnceSent.toSorted()));
    expect(await dueIn(dairy)).toBe(dueOnceSent);
    await soon(async () => expect(await statusWith(handedOut.loggedOutToken)).toBe(401));
    await soon(async () => expect(await owner.json('GET /auth/me')).toMatchObject({ language: 'ta' }));
    await soon(async () => expect(await tab.readParkedPeople(owner.user.id)).toMatchObject([{ name: 'Raju' }]));

    await acceptAll(dairy);
    tab.hear('online');
    for (const book of [rajus, tab.bookOf(dairy.user.shopId)]) {
      await soon(async () => {
        const [{ balance }] = await book.read(readCustomers);
        expect(balance.givenPaise).toBe(dueOnceSentAndAccepted * 100);
        expect(await book.read(readBacklog)).toMatchObject({ complete: true, waiting: 0, attention: 0 });
      });
    }
    await soon(async () => expect(await requests()).toEqual(['accepted', 'declined', 'accepted']));
  });

  test('its revocations stop again what the dump still has, from the phone and from the file', async () => {
    // An upgrade keeps this key, and only the restore has replaced it.
    await server.database.query('UPDATE users SET revocation_key = $1 WHERE id = $2', [
      handedOut.revocationKey,
      owner.user.id,
    ]);
    const statuses = () =>
      Promise.all(Object.values(handedOut.links).map(async (link) => (await openLink(link)).status));
    expect(await statuses()).toEqual([200, 200, 200]);

    const browser = await openBrowser();
    await browser.openTab({ syncs: false });
    browser.online = true;
    await (await import('../../pwa/src/data/account/revocations')).handBackRevocations();
    expect(await statuses()).toEqual([200, 404, 200]);

    await server.whileStopped(async () => copyFileSync(files.revocations, path.join(dumpDir, 'revocations.txt')));
    expect(await statuses()).toEqual([200, 404, 404]);
  });
});
