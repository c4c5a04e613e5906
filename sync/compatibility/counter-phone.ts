// What the app keeps on a phone besides its books: sign-ins, PINs, drafts, and the server's last answers.
import Dexie from 'dexie';
import { IDBKeyRange } from 'fake-indexeddb';
import { keepOriginal } from '../../pwa/src/data/files/originals';
import { newTray } from '../../pwa/src/data/files/tray';
import { save } from '../../pwa/src/data/store/queue';
import { writeMeta, type Meta } from '../../pwa/src/data/store/tables';
import { billQueueName } from '../../pwa/src/ledger/bills/progress';
import { newDraft, PANEL_DRAFT } from '../../pwa/src/features/entry-form/entry-draft';
import { lastingToken } from './lasting';
import type { Member, Phone } from './member';
import { ASHA, id, KAVYA, keepPhoto, pictureOf } from './story';

/** The app's modules take these as they load, so they are imported afterwards. */
function actAsBrowser(serverUrl: string, { storage }: Phone) {
  const page = { stored: new Map<string, string>(), online: true };
  const realFetch = fetch;
  const globals = {
    window: new EventTarget(),
    navigator: { onLine: true },
    localStorage: {
      getItem: (key: string) => page.stored.get(key) ?? null,
      setItem: (key: string, value: string) => page.stored.set(key, value),
      removeItem: (key: string) => page.stored.delete(key),
    },
    fetch(url: string, init: RequestInit) {
      if (!url.startsWith('/')) return realFetch(url, init);
      return page.online ? realFetch(serverUrl + url, init) : Promise.reject(new TypeError('Failed to fetch'));
    },
  };
  for (const [name, value] of Object.entries(globals)) Object.defineProperty(globalThis, name, { value });
  Object.assign(Dexie.dependencies, { indexedDB: storage, IDBKeyRange });
  return page;
}

/** Only screens write these. */
const CHOICES = { theme: 'dark', accountView: 'table', invoicePaper: 'narrow', loginBy: 'phone', installDeclined: '' };

type People = { owner: Member; ofDairy: Member; raju: Member; meena: Member; loggedOut: Member };

/** The owner has the screen, and Raju and Meena are parked. It gives what localStorage then holds. */
export async function signInAtCounter(phone: Phone, { owner, ofDairy, raju, meena, loggedOut }: People) {
  const { server } = owner;
  const { book } = phone;
  const page = actAsBrowser(server.url, phone);
  const app = {
    ...(await import('../../pwa/src/app/last-place')),
    ...(await import('../../pwa/src/data/account/credentials')),
    ...(await import('../../pwa/src/data/account/ended-sign-ins')),
    ...(await import('../../pwa/src/data/account/language')),
    ...(await import('../../pwa/src/data/account/open-copy')),
    ...(await import('../../pwa/src/data/account/owner')),
    ...(await import('../../pwa/src/data/account/revocations')),
    ...(await import('../../pwa/src/data/alerts')),
    ...(await import('../../pwa/src/data/collect/send-queues')),
    ...(await import('../../pwa/src/data/remarks/kept-links')),
    ...(await import('../../pwa/src/features/lock/lock-state')),
    ...(await import('../../pwa/src/features/lock/pin')),
  };
  for (const { signIn } of [meena, raju, ofDairy, owner]) {
    app.openCopy(await app.keepSignIn({ ...signIn, token: await lastingToken(server, signIn.token) }), 'pa');
  }
  await app.refreshOwner(book);
  await app.refreshLinks(book);
  await app.readAlertSetup();
  await app.compareRevocations(app.credentialsFor(book.id));
  const held = await owner.json('GET /held');
  await save(book, async (tx) => {
    await writeMeta(tx.tables, 'heldList', held as Meta['heldList']);
    await writeMeta(tx.tables, 'hasStaff', true);
    await app.takeStep(tx, billQueueName('2026-04'), { id: KAVYA, way: 'server', paise: 10_000 });
  });

  page.online = false;
  app.storePin(app.makePin(owner.user.id, '2580'));
  app.storePinOfCopy({ ...app.makePin(raju.user.id, '1470'), onlyToReturn: true });
  app.chooseLanguage('ta');
  app.endSignIn(await lastingToken(server, loggedOut.signIn.token));
  app.rememberPlace('/customers', book.id);
  for (const [key, value] of Object.entries(CHOICES)) page.stored.set(key, value);

  const tray = { ...newTray(), files: [await keepPhoto(book, 'draft.png', 19)] };
  await book.writeDraft(PANEL_DRAFT, {
    ...newDraft('expense', { id: ASHA, kind: 'customer' }),
    amount: '120+35',
    tray,
  });
  const file = new File([pictureOf(20)], 'camera.png', { type: 'image/png' });
  const original = { id: id(91), trayId: id(92), file, pickedAt: book.environment.now(), place: 0, attempts: 0 };
  await keepOriginal(book, original, () => ({ entryId: id(11) }));
  return Object.fromEntries(page.stored);
}
