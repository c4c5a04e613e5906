// The rule by which an agreement is marked once an earlier entry changes. The server has it too.
import { hashText, hex32 } from '../kinds/checksum';
import type { Entry } from '../kinds/entry';
import type { Remark } from '../kinds/remark';

/** An agreement, and whether the entries that it is about are as they were. */
export type Agreed = Pick<Remark, 'date' | 'seenPaise'> & { stands: boolean };

/** An earlier entry is one dated before the agreement's day, or typed before it was made. */
function covers({ date, upTo, aheadIds }: Remark, entry: Entry): boolean {
  return entry.date < date || entry.createdAt <= upTo || aheadIds.includes(entry.id);
}

/** The count of changes shows one that was taken back. */
function hashOf({ type, amountPaise, date, deleted, history = [], id }: Entry): number {
  const changes = history.filter(({ old = {} }) => Object.keys(old).length > 0).length;
  return hashText(`${type} ${amountPaise} ${date} ${deleted} ${changes} ${id}`);
}

/** `entries` are all of the account's, deleted ones too. */
export function stands(agreement: Remark, entries: Entry[]): boolean {
  const covered = entries.filter((entry) => covers(agreement, entry));
  const sum = covered.reduce((sum, entry) => (sum + hashOf(entry)) >>> 0, 0);
  return agreement.fingerprint === `${covered.length}:${hex32(sum)}`;
}
