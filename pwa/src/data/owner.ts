import type { Book } from './book/book';
import { readFact, writeFact, type User } from './book/tables';
import { credentialsFor } from './credentials';
import { device } from './device';
import { call } from './http';

export type ServerUser = Omit<User, 'plan'> & { plan: User['plan'] | null };

export function userFrom(user: ServerUser): User {
  return { ...user, plan: user.plan ?? '' };
}

/** Records whose book it is, and that this device holds it. */
export async function claimBook(book: Book, user: User): Promise<void> {
  await Promise.all([book.claim(user), device.books.put({ shopId: book.shopId })]);
}

/** Fetches what is known about the account but is no part of the book, such as whether plans are enforced. */
export async function refreshOwner(book: Book): Promise<void> {
  try {
    const request = { method: 'GET', path: '/auth/me', credentials: credentialsFor(book.shopId) };
    const { plansEnforced, hasRecoveryCode } = await call<ServerUser>(request, (user) => user.shopId === book.shopId);
    await book.write(async (tables) => {
      const owner = await readFact(tables, 'owner');
      if (owner) await writeFact(tables, 'owner', { ...owner, plansEnforced, hasRecoveryCode });
    });
  } catch {
    // What the login said stands until the next start.
  }
}
