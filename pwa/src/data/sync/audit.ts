import type { Checksums } from '../../../../sync/client/wire';
import { Checksum } from '../../ledger/kinds/checksum';
import { KINDS } from '../../ledger/kinds/kinds';
import { Book } from '../store/book';
import { storeOf } from '../store/stores';

/** The checksums of the stored rows, or null if the copy is at odds with itself. */
export async function auditCopy(book: Book): Promise<Checksums | null> {
  const checksums: Checksums = {};
  try {
    for (const kind of KINDS) {
      const sum = new Checksum(kind);
      if (!(await storeOf(kind).audit(book, sum))) return null;
      checksums[kind] = String(sum);
    }
    return checksums;
  } catch (error) {
    // A stored value of the wrong shape is damage like any other.
    if (error instanceof Error && error.name === 'TypeError') return null;
    throw error;
  }
}
