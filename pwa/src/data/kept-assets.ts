// The languages and fonts that only some devices need. The service worker serves them from here, and renews them.
export const KEPT_CACHE = 'kept-assets';

/** Asks a worker to fetch its own version of each file that is kept. */
export const RENEW_KEPT = 'RENEW_KEPT';

/** Adds those that the cache lacks. Plain http has no caches, and there it fails. */
export async function keepAssets(urls: string[]): Promise<void> {
  if (urls.length === 0) return;
  const cache = await caches.open(KEPT_CACHE);
  await Promise.all([...new Set(urls)].map(async (url) => (await cache.match(url)) ?? (await cache.add(url))));
  // An update that is waiting may be taken when there is no network.
  const registration = await navigator.serviceWorker.getRegistration();
  (registration?.installing ?? registration?.waiting)?.postMessage({ type: RENEW_KEPT });
}
