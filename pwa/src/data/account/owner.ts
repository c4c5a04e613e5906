import type { Schema } from '../../../../sync/contract/api';
import type { Book } from '../store/book';
import { readMeta, writeMeta, type User } from '../store/tables';
import { credentialsFor } from './credentials';
import { device } from '../store/device';
import { call } from '../http/http';

export function userFrom(user: Schema<'User'>): User {
  return { ...user, plan: user.plan ?? '' };
}

/** Records whose book it is, and that this device holds it. */
export async function claimBook(book: Book, user: User): Promise<void> {
  await Promise.all([book.claim(user), device.books.put({ shopId: book.shopId })]);
}

/** Notes what the server has said of the account. */
export function amendOwner(book: Book, changes: (owner: User) => Partial<User>): Promise<void> {
  return book.write(async (tables) => {
    const owner = await readMeta(tables, 'owner');
    const amended = owner && { ...owner, ...changes(owner) };
    // A needless write would make each screen read again.
    if (amended && JSON.stringify(amended) !== JSON.stringify(owner)) await writeMeta(tables, 'owner', amended);
  });
}

/** Fetches what is known about the account but is no part of the book, such as whether plans are enforced. */
export async function refreshOwner(book: Book): Promise<void> {
  try {
    const request = { route: 'GET /auth/me', credentials: credentialsFor(book.shopId) } as const;
    const user = await call(request, ({ shopId }) => shopId === book.shopId);
    const { plansEnforced, hasRecoveryCode, emailConfirmed, resetsByEmail, noteReaders } = user;
    await amendOwner(book, () => ({ plansEnforced, hasRecoveryCode, emailConfirmed, resetsByEmail, noteReaders }));
  } catch {
    // What the login said stands until the next start.
  }
}
