export const PICTURE_CACHE = 'pictures';

/**
 * Keeps this picture, and no other, where the service worker finds it offline. The page does it because on a first
 * visit the picture loads before there is a service worker.
 */
export async function keepPicture(url: string) {
  try {
    const cache = await caches.open(PICTURE_CACHE);
    const others = (await cache.keys()).filter((kept) => !url || !kept.url.endsWith(url));
    await Promise.all(others.map((kept) => cache.delete(kept)));
    if (url && !(await cache.match(url))) await cache.add(url);
  } catch {
    // Offline, or on plain http, which has no caches. The owner's initial stands in for the picture.
  }
}
