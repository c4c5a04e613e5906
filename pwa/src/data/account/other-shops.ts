// Signs in to the open person's other shops, so that each has a copy here before it is wanted offline.
import { BahiError } from '../../ledger/bahi-error';
import { call } from '../http/http';
import { limiter } from '../limiter';
import { isSignedIn, readCopiesOf } from '../store/copies';
import { bookOf } from '../store/device';
import { signedIn } from './credentials';
import { keepSignIn, type SignedIn } from './open-copy';
import { amendOwner, loginOf } from './owner';
import { copyIdOf, signedInUser, type User } from './session';

const inTurn = limiter(1);

/** The person's sign-in to a shop: the one that this device has, or a new one. */
export async function signInTo(userId: string, shopId: string): Promise<SignedIn> {
  const findKept = async () =>
    (await readCopiesOf(userId)).filter(isSignedIn).find(({ user }) => user.shopId === shopId);
  const ask = async () => {
    if (signedInUser()?.id !== userId) throw new BahiError('unauthorized');
    const request = signedIn({ route: 'POST /auth/switch', body: { shopId } });
    const answer = await call(request, ({ token, user }) => token && user?.shopId === shopId);
    // A logout meanwhile has ended it on the server, and must leave nothing here.
    if (signedInUser()?.id !== userId) throw new BahiError('unauthorized');
    return await keepSignIn(answer);
  };
  const kept = await findKept();
  if (kept) return kept;
  // One at a time, so that a tap during the background's own request makes no second sign-in.
  return await inTurn(async () => (await findKept()) ?? (await ask()));
}

/** It never fails: a shop that could not be reached is tried at the next contact. */
export async function fetchOtherShops(person: User): Promise<void> {
  for (const shop of person.shops.filter(({ id }) => id !== person.shopId)) {
    await signInTo(person.id, shop.id)
      .then(({ user }) => amendOwner(bookOf(copyIdOf(user)), () => loginOf(person)))
      .catch(() => null);
  }
}
