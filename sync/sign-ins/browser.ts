// The app's data layer with no screens, in a stand-in for one browser, talking to a real server.
import Dexie from 'dexie';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';
import '../../pwa/src/data/testing/quick-clone';

const realFetch = fetch;

async function loadApp() {
  return {
    ...(await import('../../pwa/src/data/account/account')),
    ...(await import('../../pwa/src/data/account/delete-account')),
    ...(await import('../../pwa/src/data/account/kept-copies')),
    ...(await import('../../pwa/src/data/account/language')),
    ...(await import('../../pwa/src/data/account/logout')),
    ...(await import('../../pwa/src/data/account/owner')),
    ...(await import('../../pwa/src/data/account/people')),
    ...(await import('../../pwa/src/data/account/session')),
    ...(await import('../../pwa/src/data/account/shops')),
    ...(await import('../../pwa/src/data/commands')),
    ...(await import('../../pwa/src/data/files/keep-file')),
    ...(await import('../../pwa/src/data/files/write-attachments')),
    ...(await import('../../pwa/src/data/store/device')),
    ...(await import('../../pwa/src/data/store/open-book')),
    ...(await import('../../pwa/src/data/sync/background-sync')),
    ...(await import('../../pwa/src/data/sync/start-sync')),
  };
}

/** It replaces globals, so a test has one browser. */
export class Browser {
  readonly stored = new Map<string, string>();
  readonly storage: IDBFactory;
  serverUrl: string;
  online = true;

  constructor(serverUrl: string, storage = new IDBFactory()) {
    this.storage = storage;
    this.serverUrl = serverUrl;
    Object.assign(Dexie.dependencies, { indexedDB: storage, IDBKeyRange });
    vi.stubGlobal('localStorage', {
      getItem: (key: string) => this.stored.get(key) ?? null,
      setItem: (key: string, value: string) => this.stored.set(key, value),
      removeItem: (key: string) => this.stored.delete(key),
    });
    vi.stubGlobal('navigator', { onLine: true });
    vi.stubGlobal('document', new EventTarget());
    vi.stubGlobal('fetch', (url: string, init: RequestInit) => {
      if (!url.startsWith('/')) return realFetch(url, init);
      return this.online ? realFetch(this.serverUrl + url, init) : Promise.reject(new TypeError('Failed to fetch'));
    });
  }

  /** Loads the app afresh, as a new tab does. A tab hears of no event but those that it is given. */
  async openTab({ syncs = true } = {}) {
    const window = new EventTarget();
    vi.stubGlobal('window', window);
    vi.resetModules();
    const app = await loadApp();
    if (syncs) app.startSync();
    const close = () =>
      new Promise<void>((closed) => void app.whileSyncPaused(() => new Promise<never>(() => closed())));
    onTestFinished(close);
    return { ...app, close, hear: (event: string) => window.dispatchEvent(new Event(event)) };
  }

  async databases(prefix = 'bahi-shop-'): Promise<string[]> {
    return (await this.storage.databases()).map(({ name = '' }) => name).filter((name) => name.startsWith(prefix));
  }
}
