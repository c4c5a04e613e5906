// Ties the sync loop to the page: it runs for whoever is signed in, and wakes when there is reason to.
import { liveQuery } from 'dexie';
import { create } from 'zustand';
import { NOT_CONNECTED_YET, SyncLoop, type Connection } from '../../../../sync/client/loop';
import { SYNC_TAG } from './background-sync';
import { offerHeldAgain } from './held-rows';
import { readBacklog } from './read-backlog';
import { readUser } from '../profile/read-profile';
import { credentialsFor } from '../account/credentials';
import { bookOf, clientFor, device } from '../store/device';
import { sendEndedSignIns } from '../account/ended-sign-ins';
import { claimBook, refreshOwner } from '../account/owner';
import { handBackRevocations } from '../account/revocations';
import { askToPersist } from '../store/persistence';
import { isSameUser, signedInUser, updateSession, useSession, type User } from '../account/session';

export const useConnection = create<Connection & { online: boolean }>(() => ({
  ...NOT_CONNECTED_YET,
  online: navigator.onLine,
}));

let running: { shopId: string; loop: SyncLoop; stop(): Promise<void> } | undefined;

/** Call once, when the app starts. */
export function startSync(): void {
  followSession();
  void mirrorToken();
  sendWhatWasEnded();
  useSession.subscribe((session, before) => {
    followSession();
    if (session.token !== before.token) void mirrorToken();
  });
  for (const event of ['online', 'offline', 'focus', 'pageshow']) {
    window.addEventListener(event, () => {
      useConnection.setState({ online: navigator.onLine });
      sendWhatWasEnded();
      if (event === 'online') running?.loop.restart();
      else syncNow();
    });
  }
  window.addEventListener('appinstalled', () => void askToPersist());
  document.addEventListener('visibilitychange', () => (document.hidden ? void askForBackgroundSync() : syncNow()));
}

function sendWhatWasEnded(): void {
  void sendEndedSignIns();
  if (!signedInUser()) void handBackRevocations();
}

export function syncNow(): void {
  running?.loop.wake();
}

export function syncAfterSave(): void {
  syncNow();
  if (!navigator.onLine) void askForBackgroundSync();
}

/** Stops until the session next changes. */
export async function pauseSync(): Promise<void> {
  await running?.stop();
}

/** Keeps the session's user, which guards read at once, equal to the book's. */
export function showUser(user: User): void {
  const session = useSession.getState();
  if (session.user?.shopId !== user.shopId || isSameUser(session.user, user)) return;
  updateSession(session.token ? { user, language: user.language } : { user });
}

function followSession(): void {
  const user = signedInUser();
  if (user?.shopId === running?.shopId) return;
  void running?.stop();
  useConnection.setState(NOT_CONNECTED_YET);
  running = user && run(user);
}

function run(user: User) {
  const book = bookOf(user.shopId);
  let failed = false;
  const loop = new SyncLoop(clientFor(book, credentialsFor(user.shopId)), {
    listens: () => !document.hidden,
    onConnection(connection) {
      if (connection.caughtUp && !useConnection.getState().caughtUp) void refreshOwner(book);
      if (connection.failure && !failed) void askForBackgroundSync();
      failed = connection.failure !== null;
      useConnection.setState(connection);
    },
  });
  // If storage fails here, the first save says so.
  claimBook(book, user).catch(() => null);
  book.write((tables) => offerHeldAgain(tables, user.shopId)).catch(() => null);
  void askToPersist();
  const profile = liveQuery(async () => await book.read(readUser)).subscribe({
    next: (owner) => owner && showUser(owner),
    error: () => null,
  });
  return {
    shopId: user.shopId,
    loop,
    stop() {
      profile.unsubscribe();
      return loop.stop();
    },
  };
}

/** A failure costs only Background Sync, so it is not reported. */
export async function mirrorToken(): Promise<void> {
  const { token, user } = useSession.getState();
  const mirrored = token && user ? device.signIn.put({ shopId: user.shopId, token }, 'current') : device.signIn.clear();
  await Promise.allSettled([mirrored]);
}

type SyncRegistration = ServiceWorkerRegistration & { sync?: { register(tag: string): Promise<void> } };

async function askForBackgroundSync(): Promise<void> {
  try {
    if (!running || (await bookOf(running.shopId).read(readBacklog)).waiting === 0) return;
    const registration: SyncRegistration | undefined = await navigator.serviceWorker?.getRegistration();
    await registration?.sync?.register(SYNC_TAG);
  } catch {
    // Many browsers have no Background Sync, or have it switched off. The outbox then goes when the app next opens.
  }
}
