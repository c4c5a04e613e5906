// A device's database as IndexedDB has it, knowing nothing of the app, so that opening it runs the app's own upgrades.
// Node's serialiser is V8's, which is what Chrome stores values with, and it reads all of its older versions.
import { IDBFactory } from 'fake-indexeddb';
import { deserialize, serialize } from 'node:v8';

type Index = Pick<IDBIndex, 'name' | 'keyPath' | 'unique' | 'multiEntry'>;
type Store = Pick<IDBObjectStore, 'name' | 'keyPath' | 'autoIncrement'> & {
  indexes: Index[];
  keys: IDBValidKey[];
  values: unknown[];
};
type Image = { name: string; version: number; stores: Store[] };

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export async function imageOf(storage: IDBFactory): Promise<Buffer> {
  const images: Image[] = [];
  for (const { name = '' } of await storage.databases()) {
    const db = await resultOf(storage.open(name));
    const stores: Store[] = [];
    for (const storeName of Array.from(db.objectStoreNames)) {
      const store = db.transaction(storeName).objectStore(storeName);
      const indexes = Array.from(store.indexNames, (indexName) => {
        const { name, keyPath, unique, multiEntry } = store.index(indexName);
        return { name, keyPath, unique, multiEntry };
      });
      const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
      stores.push({
        name: storeName,
        keyPath: store.keyPath,
        autoIncrement: store.autoIncrement,
        indexes,
        keys,
        values,
      });
    }
    images.push({ name, version: db.version, stores });
    db.close();
  }
  return serialize(images);
}

export async function storageFrom(image: Buffer): Promise<IDBFactory> {
  const storage = new IDBFactory();
  for (const { name, version, stores } of deserialize(image) as Image[]) {
    const opening = storage.open(name, version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        values.forEach((value, at) => store.put(value, keyPath === null ? keys[at] : undefined));
      }
    };
    (await resultOf(opening)).close();
  }
  return storage;
}
