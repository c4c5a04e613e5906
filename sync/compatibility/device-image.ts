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

/** V8 leaves a File to the browser, so one that is a field of a record is kept as its parts. */
type FileImage = Pick<File, 'name' | 'type' | 'lastModified'> & { fileBytes: Uint8Array<ArrayBuffer> };

const fieldsOf = (value: unknown) => (value?.constructor === Object ? Object.entries(value as object) : []);

async function packFiles(value: unknown): Promise<void> {
  for (const [key, file] of fieldsOf(value)) {
    if (!(file instanceof Blob)) continue;
    // Some versions of Node clone a File as a Blob.
    const { name = 'photo', type, lastModified = 0 } = file as File;
    const image: FileImage = { name, type, lastModified, fileBytes: new Uint8Array(await file.arrayBuffer()) };
    Object.assign(value as object, { [key]: image });
  }
}

function unpackFiles(value: unknown): void {
  for (const [key, image] of fieldsOf(value) as [string, FileImage | null][]) {
    if (image?.fileBytes) Object.assign(value as object, { [key]: new File([image.fileBytes], image.name, image) });
  }
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function readImages(storage: IDBFactory): Promise<Image[]> {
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
      await Promise.all(values.map(packFiles));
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
  return images;
}

export const imageOf = async (storage: IDBFactory): Promise<Buffer> => serialize(await readImages(storage));

/** The tables that hold nothing in any of the device's copies. */
export async function emptyTablesIn(storage: IDBFactory): Promise<string[]> {
  const stores = (await readImages(storage)).flatMap(({ stores }) => stores);
  const used = new Set(stores.filter(({ keys }) => keys.length > 0).map(({ name }) => name));
  return [...new Set(stores.map(({ name }) => name))].filter((name) => !used.has(name));
}

export async function storageFrom(image: Buffer): Promise<IDBFactory> {
  const storage = new IDBFactory();
  for (const { name, version, stores } of deserialize(image) as Image[]) {
    const opening = storage.open(name, version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        values.forEach(unpackFiles);
        values.forEach((value, at) => store.put(value, keyPath === null ? keys[at] : undefined));
      }
    };
    (await resultOf(opening)).close();
  }
  return storage;
}
