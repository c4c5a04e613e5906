// Runs in the service worker, which has no page, no localStorage and no sign-in store.
import { readBacklog } from './read-backlog';
import { bookOf, clientFor, device } from '../store/device';

export const SYNC_TAG = 'bahi-outbox';

/** Sends the outbox with the app closed. It rejects if that failed, so that the browser tries again later. */
export async function syncInBackground(): Promise<void> {
  const signIn = await device.signIn.get('current');
  if (!signIn) return;
  const book = bookOf(signIn.shopId);
  if ((await book.read(readBacklog)).waiting === 0) return;
  // Renewing the token, and signing out, are left to the page when it next opens.
  const client = clientFor(book, { token: () => signIn.token, renewed() {}, refused() {} });
  const outcome = await client.sync({ sendOnly: true });
  if (outcome.result === 'failed' && outcome.failure.kind !== 'signed_out') throw outcome.failure;
}
