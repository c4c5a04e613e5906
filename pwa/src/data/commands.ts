// How a screen changes the book. A save resolves once it is on the disk, and otherwise throws a BahiError.
import { BahiError } from '../ledger/bahi-error';
import type { ProfileFields } from '../ledger/kinds/profile';
import { useSession } from './account/session';
import { nextPaint } from './store/live/next-paint';
import { answersPublished } from './store/live/live-query';
import { currentBook } from './store/open-book';
import { save, type WriteTx } from './store/queue';
import { showUser, syncAfterSave } from './sync/start-sync';
import * as profile from './profile/write-profile';

type Command<Args extends unknown[], T> = (tx: WriteTx, ...args: Args) => Promise<T>;

/** Runs a command in a save of its own, as in `commit(deleteEntry, entry, reason)`. */
export function commit<Args extends unknown[], T>(command: Command<Args, T>, ...args: Args): Promise<T> {
  return commitDraft(undefined, command, ...args);
}

/** The same, and that save also clears the form's draft. */
export async function commitDraft<Args extends unknown[], T>(
  draft: string | undefined,
  command: Command<Args, T>,
  ...args: Args
): Promise<T> {
  const work = async (tx: WriteTx) => [await command(tx, ...args), tx] as const;
  const book = currentBook();
  const [result, { hasConflict, asksOwner }] = await save(book, work, { draft });
  // So that the figures and the word "Saved" are drawn together.
  await answersPublished(book);
  void nextPaint().then(syncAfterSave);
  // What went to Needs attention or to the owner is saved too, but no screen may claim success.
  if (hasConflict) throw new BahiError('edit_held');
  if (asksOwner) throw new BahiError('sent_to_owner');
  return result;
}

/** `opened` is the profile as it was when the form opened. */
export async function editProfile(opened: ProfileFields, fields: Partial<ProfileFields>, draft?: string) {
  const signedIn = useSession.getState().user ?? undefined;
  showUser(await commitDraft(draft, profile.editProfile, fields, { opened, signedIn }));
}
