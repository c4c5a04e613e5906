import type { Page } from '@playwright/test';

// What can befall a browser's storage behind the app's back.

async function devTools(page: Page) {
  return { session: await page.context().newCDPSession(page), origin: new URL(page.url()).origin };
}

/** Leaves the site no room at all. Returns what gives the room back. */
export async function fillDisk(page: Page) {
  const { session, origin } = await devTools(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  return () => session.send('Storage.overrideQuotaForOrigin', { origin });
}

export async function wipeIndexedDb(page: Page) {
  const { session, origin } = await devTools(page);
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
}

/** Replaces text in the JSON of every record in one table of the shop's database. */
export async function alterStored(page: Page, table: string, from: string, to: string) {
  await page.evaluate(
    async ([table, from, to]) => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const name = (await indexedDB.databases()).find((db) => db.name?.startsWith('bahi-shop-'))?.name ?? '';
      const db = await result(indexedDB.open(name));
      const transaction = db.transaction(table, 'readwrite');
      const store = transaction.objectStore(table);
      for (const key of await result(store.getAllKeys())) {
        const text = JSON.stringify(await result(store.get(key)));
        store.put(JSON.parse(text.replace(from, to)), store.keyPath ? undefined : key);
      }
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      db.close();
    },
    [table, from, to] as const,
  );
}
