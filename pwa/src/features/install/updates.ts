import { create } from 'zustand';

const CHECK_EVERY_MS = 60 * 60 * 1000;

/** `apply` is there once a new version is ready. It reloads this tab, and never another. */
export const useUpdate = create<{ apply?: () => void }>(() => ({}));

export async function startServiceWorker() {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  navigator.serviceWorker.controller?.postMessage({ type: 'TAB_OPENED' });
  const reload = () => location.reload();
  let controlled = navigator.serviceWorker.controller !== null;

  try {
    const { Workbox } = await import('workbox-window');
    const workbox = new Workbox('/sw.js');
    const registration = await workbox.register();
    if (!registration) return;

    const takeOver = () => {
      workbox.addEventListener('controlling', reload);
      workbox.messageSkipWaiting();
    };
    // A waiting version is an update only beside an active one; the first ever passes through that state too.
    const offerIfWaiting = () => {
      if (registration.waiting && registration.active) useUpdate.setState({ apply: takeOver });
    };
    // Workbox's own `waiting` event stops after the first update, and a tab on a counter stays open for many.
    const watchInstall = () => registration.installing?.addEventListener('statechange', offerIfWaiting);
    registration.addEventListener('updatefound', watchInstall);
    watchInstall();
    offerIfWaiting();

    // Another tab took the update. This one carries on with the old version until its user is ready.
    workbox.addEventListener('controlling', () => {
      if (controlled) useUpdate.setState({ apply: reload });
      controlled = true;
    });

    const check = () => void (document.hidden || registration.update().catch(() => undefined));
    document.addEventListener('visibilitychange', check);
    addEventListener('online', check);
    setInterval(check, CHECK_EVERY_MS);
  } catch (error) {
    console.warn('The app will not open offline until its service worker installs.', error);
  }
}
