import type { Route } from '../../../../sync/contract/api';
import type { Call, Credentials } from '../http/http';
import { compareRevocations, handBackRevocations } from './revocations';
import { signedInUser, updateSession, useSession } from './session';

let tokenOnItsWay: Promise<unknown> = Promise.resolve();

/** The page's sign-in, for one shop: a late request for a shop that has been left carries no token. */
export function credentialsFor(shopId: string | undefined): Credentials {
  const token = () => {
    const session = useSession.getState();
    return session.user?.shopId === shopId ? session.token : null;
  };
  const credentials: Credentials = {
    token,
    renewed(used, fresh) {
      if (token() === used) updateSession({ token: fresh });
    },
    refused(used) {
      void tokenOnItsWay.then(() => token() === used && updateSession({ token: null }));
      // The database may have gone back to before this sign-in.
      void handBackRevocations();
    },
    stamped: (stamp) => void compareRevocations(credentials, stamp),
  };
  return credentials;
}

/** A request that carries the sign-in. */
export function signedIn<R extends Route>(request: Call<R>): Call<R> {
  return { ...request, credentials: credentialsFor(signedInUser()?.shopId) };
}

/** Follows a call that revoked something, since the app may be closed before the next reply tells of it. */
export function fetchRevocations(): void {
  void compareRevocations(credentialsFor(signedInUser()?.shopId));
}

/** A password change ends the old token before its reply brings the new one. A 401 in that gap signs nobody out. */
export function whileReplacingToken<T>(work: Promise<T>): Promise<T> {
  tokenOnItsWay = work.catch(() => null);
  return work;
}
