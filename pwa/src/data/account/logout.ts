import { BahiError } from '../../ledger/bahi-error';
import { keepPicture } from '../profile/picture-cache';
import { isSignedIn, readCopiesOf } from '../store/copies';
import { bookOf, clientFor, device, removeBook } from '../store/device';
import { countUnsent } from '../sync/read-backlog';
import { whileSyncPaused } from '../sync/start-sync';
import { credentialsFor } from './credentials';
import { endSignIn } from './ended-sign-ins';
import { sendLanguage } from './language';
import { copyIdOf, updateSession, useSession, type User } from './session';
import { sendAll, wipeAfter, type KeptBecause } from './wipe';

const TIMEOUT_MS = 8000;
const WORST_FIRST: KeptBecause[] = ['unsent', 'attention', 'unconfirmed'];

/**
 * Signs out of all the person's shops, with or without a network. `kept` says why a book stayed on the device, and is
 * null if all were wiped. Someone with no password cannot come back for a book, so they stay while anything is unsent.
 */
export async function logout(): Promise<{ kept: KeptBecause | null }> {
  const { token, user } = useSession.getState();
  if (user) return await whileSyncPaused(() => leave(user, token));
  updateSession({ token: null, language: 'en' });
  return { kept: null };
}

async function leave(user: User, openToken: string | null): Promise<{ kept: KeptBecause | null }> {
  // A copy whose sign-in has ended already is left alone, to finish its handover if it has one.
  const copies = (await readCopiesOf(user.id).catch(() => [])).filter(isSignedIn);
  const tokens = new Map<string, string | undefined>(copies.map(({ id, token }) => [id, token]));
  tokens.set(copyIdOf(user), openToken ?? undefined);
  const ids = [...tokens.keys()];

  void sendLanguage(user.id, credentialsFor(copyIdOf(user)));
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const sent = await Promise.all(
    ids.map((id) => {
      // A 401 here must not send the screen to the login page before the result is known.
      const credentials = { ...credentialsFor(id, () => tokens.get(id)), refused() {} };
      return sendAll(clientFor(bookOf(id), credentials), signal);
    }),
  );
  if (!user.hasPassword) {
    const unsent = await Promise.all(ids.map((id) => bookOf(id).read(countUnsent)));
    if (unsent.some((count) => count > 0)) throw new BahiError('unsent_changes');
  }
  const kept = await Promise.all(
    ids.map((id, index) => wipeAfter(bookOf(id), sent[index]!).catch(() => 'unconfirmed' as const)),
  );

  // First, so that no token is forgotten unended if the app is closed here.
  for (const token of tokens.values()) if (token) endSignIn(token);
  const forget = { token: undefined, refused: undefined };
  await device.copies
    .where('id')
    .anyOf(ids)
    .modify(forget)
    .catch(() => null);
  updateSession({ token: null, user: null, language: 'en' });
  void keepPicture('');
  // This is only tidying up: those books are already empty.
  await Promise.allSettled(ids.filter((_, index) => !kept[index]).map((id) => removeBook(id)));
  return { kept: WORST_FIRST.find((reason) => kept.includes(reason)) ?? null };
}
