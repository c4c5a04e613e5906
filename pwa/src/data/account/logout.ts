import { wipeIfSafe, type KeptBecause } from './wipe';
import { credentialsFor } from './credentials';
import { bookOf, clientFor, removeBook } from '../store/device';
import { endSignIn } from './ended-sign-ins';
import { keepPicture } from '../profile/picture-cache';
import { updateSession, useSession } from './session';
import { mirrorToken, pauseSync } from '../sync/start-sync';

export type { KeptBecause };

const TIMEOUT_MS = 8000;

/** Signs out, with or without a network. `kept` says why the book stayed on the device, and is null if it was wiped. */
export async function logout(): Promise<{ kept: KeptBecause | null }> {
  const { token, user } = useSession.getState();
  let kept: KeptBecause | null = null;
  if (user) {
    await pauseSync();
    const book = bookOf(user.shopId);
    // A 401 here must not send the screen to the login page before the result is known.
    const client = clientFor(book, { ...credentialsFor(user.shopId), refused() {} });
    kept = await wipeIfSafe(book, client, AbortSignal.timeout(TIMEOUT_MS)).catch(() => 'unconfirmed' as const);
  }
  // First, so that the token is not forgotten unended if the app is closed here.
  if (token) endSignIn(token);
  updateSession({ token: null, user: null, language: 'en' });
  await mirrorToken();
  void keepPicture('');
  // This is only tidying up: the book is already empty.
  if (user && !kept) await removeBook(user.shopId).catch(() => null);
  return { kept };
}
