// Deleting the account: on the server, and then on this device.
import { errorCode } from '../../ledger/bahi-error';
import { wipe } from './wipe';
import { signedIn, whileReplacingToken } from './credentials';
import { removeBook } from '../store/device';
import { call } from '../http/http';
import { leavesDoubt } from './lost-reply';
import { currentBook } from '../store/open-book';
import { keepPicture } from '../profile/picture-cache';
import { keepRevocations } from './revocations';
import { updateSession } from './session';
import { isShopGone } from './shop-gone';
import { mirrorToken, pauseSync } from '../sync/start-sync';

/** A book of a million entries takes the server a while. It goes on after this device has stopped waiting. */
const TIMEOUT_MS = 120_000;

/** The copy here is erased, unsent changes and all, only once the server has said that the account is gone. */
export function deleteAccount(password: string): Promise<void> {
  // The sync gets its 401 before this gets its reply, and must not take the screen away.
  return whileReplacingToken(leave(password));
}

async function leave(password: string): Promise<void> {
  const book = currentBook();
  const request = signedIn({ route: 'POST /auth/delete-account', body: { password }, timeoutMs: TIMEOUT_MS });
  try {
    const { revocations } = await call(request, (answer) => answer.revocations);
    keepRevocations(revocations);
  } catch (failure) {
    // A 401 is what a second try gets, if the first got through.
    const mayBeGone = leavesDoubt(failure) || errorCode(failure) === 'unauthorized';
    if (!mayBeGone || !(await isShopGone(book.shopId))) throw failure;
  }

  await pauseSync();
  // If storage fails, the copy stays on the login screen, with its button to erase it.
  const wiped = await book.write(wipe).then(
    () => true,
    () => false,
  );
  updateSession({ token: null, user: null });
  await Promise.allSettled([mirrorToken(), keepPicture(''), wiped && removeBook(book.shopId)]);
}
