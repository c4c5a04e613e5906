import { dueIn } from '../../ledger/entries/balance';
import type { Entry } from '../../ledger/kinds/entry';
import { KINDS, parentsOf, type Kind } from '../../ledger/kinds/kinds';
import { byCreation, idOf, oldestFirst, type Row } from '../../ledger/kinds/rows';
import { getOrAdd } from '../../ledger/maps';
import { isWarning } from '../attention/refusals';
import { findCustomers } from '../customers/find-customers';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { storageError, type Book } from '../store/book';
import { NO_OVERLAY, Overlay, readOverlay } from '../store/overlay';
import { findRow, storeOf } from '../store/stores';
import type { Tables } from '../store/tables';
import { BackupFile, type DeviceCopy } from './backup-file';

const ROWS_BETWEEN_PAINTS = 2000;

/** Every row as the screens show it. An unsent change has its mutation's id, so the server will know it again. */
async function readRowsByKind(tables: Tables, overlay: Overlay) {
  const rows = new Map<Kind, Row[]>();
  const ids = new Map<Kind, Set<string>>();
  const idsOf = (kind: Kind) => getOrAdd(ids, kind, () => new Set(rows.get(kind)?.map(idOf)));
  /** The kind and id of each row that has its unsent changes. */
  const withUnsent = new Set<string>();
  for (const kind of KINDS) {
    // One row whose parent was refused would make the whole file unfit to restore.
    const hasParents = (row: Row) => parentsOf(kind, row).every((parent) => idsOf(parent.kind).has(parent.id));
    const kept: Row[] = [];
    for (const row of await storeOf(kind).list(tables, overlay)) {
      if (!overlay.touches(kind, idOf(row))) kept.push(row);
      else if (hasParents(row)) {
        kept.push(row);
        withUnsent.add(`${kind} ${idOf(row)}`);
      } else {
        const confirmed = await findRow(tables, NO_OVERLAY, kind, idOf(row));
        if (confirmed && hasParents(confirmed)) kept.push(confirmed);
      }
    }
    rows.set(kind, kind === 'entry' ? (kept as Entry[]).sort(oldestFirst) : kept.sort(byCreation));
  }
  return { rows, withUnsent };
}

async function readBook(tables: Tables) {
  const overlay = await readOverlay(tables);
  const { rows, withUnsent } = await readRowsByKind(tables, overlay);
  const unsent = (await tables.outbox.toArray()).filter((item) => !item.applied);
  const included = unsent.filter(
    ({ kind, rowId, beyondRole }) => !beyondRole && withUnsent.has(`${kind} ${rowId}`),
  ).length;
  const refused = await tables.attention.filter((item) => !isWarning(item)).count();
  const complete = await isCopyComplete(tables);
  return {
    rows,
    copy: { partial: !complete, unsent: included, leftOut: unsent.length - included + refused },
    customers: await findCustomers(tables, overlay),
    // A balance beside only some of its entries would mislead.
    balances: complete ? await readBalances(tables, overlay) : null,
    businessName: (await findRow(tables, overlay, 'profile', ''))?.businessName ?? '',
  };
}

/** Writes a backup from this device's own copy, and says how that copy may differ from the server's. */
export async function writeBackup(book: Book): Promise<{ content: Blob; copy: DeviceCopy }> {
  const { rows, copy, customers, balances, businessName } = await book
    .read(readBook)
    .catch((error: unknown) => Promise.reject(storageError(error)));
  const file = new BackupFile();
  let written = 0;
  for (const [kind, list] of rows) {
    for (const row of list) {
      const { customerId } = row as Partial<Entry>;
      file.add(kind, row, {
        customerName: customerId ? (customers.get(customerId)?.name ?? '') : undefined,
        duePaise: kind === 'customer' && balances ? dueIn(balances, idOf(row)) : undefined,
      });
      if (++written % ROWS_BETWEEN_PAINTS > 0) continue;
      file.flush();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return { content: file.close(businessName, new Date(book.environment.now()), copy), copy };
}
