// Books that stayed on this device after their owner signed out.
import { useLiveQuery } from 'dexie-react-hooks';
import { storageError } from '../store/book';
import { wipe } from './wipe';
import { moveCopyInto, noteAnswer } from './move-copy';
import { save } from '../store/queue';
import { readBacklog } from '../sync/read-backlog';
import { readUser } from '../profile/read-profile';
import { readMeta } from '../store/tables';
import { commit } from '../commands';
import { bookOf, device, removeBook } from '../store/device';
import { currentBook, useBook } from '../store/open-book';
import { keepPicture } from '../profile/picture-cache';
import { signedInUser, updateSession, useSession } from './session';
import { syncNow } from '../sync/start-sync';

export type KeptCopy = { shopId: string; userId: string; email: string; businessName: string; unsent: number };

async function readKeptCopies(openShopId: string | undefined): Promise<KeptCopy[]> {
  // A copy that is being moved into the open book is in use, and must not be offered for erasing.
  const state = openShopId ? await readMeta(bookOf(openShopId).db, 'sync') : undefined;
  const inUse = [openShopId, ...(state?.recovery?.sources ?? [])];
  const copies: KeptCopy[] = [];
  for (const { shopId } of await device.books.toArray()) {
    if (inUse.includes(shopId)) continue;
    const [owner, { waiting, attention }] = await bookOf(shopId).read((tables) =>
      Promise.all([readUser(tables), readBacklog(tables)]),
    );
    if (!owner) continue;
    const { id: userId, email, businessName } = owner;
    copies.push({ shopId, userId, email, businessName, unsent: waiting + attention });
  }
  return copies;
}

/** Every book on this device but the signed-in one. */
export function useKeptCopies(): KeptCopy[] | undefined {
  const openShopId = useSession((session) => signedInUser(session)?.shopId);
  return useLiveQuery(async () => await readKeptCopies(openShopId), [openShopId]);
}

/** Erases a kept book for good, unsent entries and all. */
export async function eraseCopy(shopId: string): Promise<void> {
  if (signedInUser()?.shopId === shopId) return;
  if (useSession.getState().user?.shopId === shopId) {
    updateSession({ user: null });
    void keepPicture('');
  }
  await save(bookOf(shopId), ({ tables }) => wipe(tables));
  await removeBook(shopId).catch(() => null);
}

/** A kept book of another shop with the signed-in email: the server has lost that account, and it was made again. */
export function useMoveOffer(): KeptCopy | null | undefined {
  return useBook(async (book) => {
    const email = signedInUser()?.email.toLowerCase();
    const answered = (await readMeta(book.db, 'answeredMoves')) ?? [];
    const copies = await readKeptCopies(book.shopId);
    return copies.find((copy) => copy.email.toLowerCase() === email && !answered.includes(copy.shopId)) ?? null;
  }, 'move');
}

/** Resolves once the move is stored. The sync then carries it out, and the old copy stays until it is erased. */
export async function moveCopy(shopId: string): Promise<void> {
  await moveCopyInto(currentBook(), shopId).catch((error: unknown) => Promise.reject(storageError(error)));
  syncNow();
}

export function declineMove(shopId: string): Promise<void> {
  return commit(({ tables }) => noteAnswer(tables, shopId));
}
