import { PrecacheController, PrecacheRoute } from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';
import { SYNC_TAG, syncInBackground } from '../data/sync/background-sync';
import { KEPT_CACHE, RENEW_KEPT } from '../data/kept-assets';
import { putSharedFiles, SHARE_FIELD, SHARE_PATH } from '../data/files/shared-files';
import { BARCODE_CACHE } from '../data/items/barcode-cache';
import { PICTURE_CACHE } from '../data/profile/picture-cache';
import { isOnDemand, severalAtOnce, versionsOf } from './assets';

declare const self: ServiceWorkerGlobalScope;

/** Files of earlier versions, for tabs that were open during an update. The server no longer has them. */
const RETIRED_CACHE = 'retired-assets';

const urlOf = (file: string | { url: string }) =>
  new URL(typeof file === 'string' ? file : file.url, location.href).href;

const files = self.__WB_MANIFEST;
const onDemand = files.map(urlOf).filter(isOnDemand);
const precache = new PrecacheController();
precache.addToCacheList(files.filter((file) => !isOnDemand(urlOf(file))));

registerRoute(new PrecacheRoute(precache));
registerRoute(
  new NavigationRoute(precache.createHandlerBoundToURL('/index.html'), {
    denylist: [/^\/(api|assets|icons|s)\//, /^\/(healthz|readyz|metrics|sw\.js)/],
  }),
);
registerRoute(/zxing_reader.*\.wasm$/, new CacheFirst({ cacheName: BARCODE_CACHE }));
registerRoute(({ url }) => onDemand.includes(url.href), new CacheFirst({ cacheName: KEPT_CACHE }));
registerRoute(({ url }) => url.pathname.startsWith('/assets/'), new CacheFirst({ cacheName: RETIRED_CACHE }));
registerRoute(
  ({ url, request }) => url.pathname.startsWith('/api/') && request.destination === 'image',
  new CacheFirst({ cacheName: PICTURE_CACHE }),
);

registerRoute(SHARE_PATH, ({ request }) => receiveShare(request), 'POST');

/** A share never reaches the server, and so works offline. */
async function receiveShare(request: Request): Promise<Response> {
  const shared = (await request.formData()).getAll(SHARE_FIELD);
  await putSharedFiles(shared.filter((part) => part instanceof File));
  return Response.redirect('/customers', 303);
}

/** Workbox's own `install` fetches one file at a time, and so waits for the network once for each. */
function fetchApp(event: ExtendableEvent): Promise<void> {
  return severalAtOnce([...precache.getURLsToCacheKeys()], ([url, cacheKey]) => {
    // A file with no hash in its name has a revision in its key, and the browser's cache may hold an older one.
    const request = new Request(url, { cache: cacheKey === url ? 'default' : 'reload' });
    return Promise.all(precache.strategy.handleAll({ event, request, params: { cacheKey } }));
  });
}

const openCaches = () => Promise.all([caches.open(KEPT_CACHE), caches.open(precache.strategy.cacheName)]);

/** Fetches this version of each language and font that the device has, so that an update costs it none of them. */
async function renewKept(): Promise<void> {
  const [kept, app] = await openCaches();
  // Release 0.1.0 had its languages and fonts among the app's files.
  const held = [...(await kept.keys()), ...(await app.keys())]
    .map(urlOf)
    .filter((url) => !precache.getCacheKeyForURL(url));
  await severalAtOnce(versionsOf(held, onDemand), async (url) => (await kept.match(url)) ?? kept.add(url));
}

async function retireOldAssets() {
  const retired = await caches.open(RETIRED_CACHE);
  const [kept, app] = await openCaches();
  for (const cache of [kept, app]) {
    for (const request of await cache.keys()) {
      const isCurrent = cache === kept ? onDemand.includes(request.url) : precache.getCacheKeyForURL(request.url);
      if (isCurrent || !request.url.includes('/assets/')) continue;
      const response = await cache.match(request);
      if (response) await retired.put(request, response);
      await cache.delete(request);
    }
  }
}

/** A tab that has just opened runs this version, so if it is the only one, nobody needs the old files. */
async function dropRetiredAssets() {
  const tabs = await self.clients.matchAll({ type: 'window' });
  if (tabs.length === 1) await caches.delete(RETIRED_CACHE);
}

self.addEventListener('install', (event) => event.waitUntil(Promise.all([renewKept(), fetchApp(event)])));

self.addEventListener('activate', (event) => {
  const activate = () => Promise.all([precache.activate(event), self.clients.claim()]);
  event.waitUntil(retireOldAssets().finally(activate));
});

self.addEventListener('message', (event) => {
  if (event.data?.type === 'SKIP_WAITING') event.waitUntil(self.skipWaiting());
  if (event.data?.type === RENEW_KEPT) event.waitUntil(renewKept());
  if (event.data?.type === 'TAB_OPENED') event.waitUntil(dropRetiredAssets());
});

// TypeScript does not know Background Sync's event.
self.addEventListener('sync', (event) => {
  const sync = event as ExtendableEvent & { tag: string };
  if (sync.tag === SYNC_TAG) sync.waitUntil(syncInBackground());
});
