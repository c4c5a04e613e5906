import { duePaise } from '../../ledger/entries/balance';
import type { Entry, Kind, Origin } from '../../ledger/kinds/rows';
import { compareText } from '../../ledger/text';
import { storageError, type Book } from '../store/book';
import { findReports } from '../reports/saved-reports';
import { findCustomers } from '../customers/find-customers';
import { readOverlay } from '../store/overlay';
import { entriesIn } from '../store/pages';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { readInvoicesBetween } from '../invoices/read-invoices';
import { isWarning } from '../attention/refusals';
import { readMeta, type Tables } from '../store/tables';
import { BackupFile, type DeviceCopy } from './backup-file';

type AnyRow = Origin & { id?: string; customerId?: string };

const ROWS_BETWEEN_PAINTS = 2000;

const byCreation = (a: Origin & { id: string }, b: Origin & { id: string }) =>
  compareText(a.createdAt, b.createdAt) || compareText(a.id, b.id);
const byDate = (a: Entry, b: Entry) => compareText(a.date, b.date) || byCreation(a, b);

/** Every row as the screens show it. An unsent change has its mutation's id, so the server will know it again. */
async function readBook(tables: Tables) {
  const overlay = await readOverlay(tables);
  const customers = await findCustomers(tables, overlay);
  const confirmed = await readMeta(tables, 'profile');
  const profile = confirmed && overlay.profile(confirmed);
  const stored = (await tables.pages.toArray()).flatMap((page) => entriesIn(page));
  // One entry whose customer was refused would make the whole file unfit to restore.
  const canStand = (row?: { customerId: string } | null) => row && (!row.customerId || customers.has(row.customerId));
  const touched = [...overlay.entries.values()].flatMap(
    ({ shown, confirmed }) => [shown, confirmed].find(canStand) ?? [],
  );
  const complete = await isCopyComplete(tables);

  const rows: Record<Kind, AnyRow[]> = {
    profile: profile ? [profile] : [],
    customer: [...customers.values()].sort(byCreation),
    report: await findReports(tables, overlay),
    invoice: (await readInvoicesBetween(tables, overlay, {})).filter(canStand).sort(byCreation),
    entry: stored
      .filter(({ id }) => !overlay.entries.has(id))
      .concat(touched)
      .sort(byDate),
  };
  const unsent = (await tables.outbox.toArray()).filter((item) => !item.applied);
  const lacking = unsent.filter(({ kind, rowId }) =>
    kind === 'entry' || kind === 'invoice'
      ? !canStand(overlay.invoices.get(rowId) ?? overlay.entries.get(rowId)?.shown)
      : kind === 'customer' && !customers.has(rowId),
  ).length;
  const leftOut = lacking + (await tables.attention.filter((item) => !isWarning(item)).count());
  const copy: DeviceCopy = { partial: !complete, unsent: unsent.length - lacking, leftOut };
  // A balance beside only some of its entries would mislead.
  const balances = complete ? await readBalances(tables, overlay) : null;
  return { rows, copy, customers, balances, businessName: profile?.businessName ?? '' };
}

/** Writes a backup from this device's own copy, and says how that copy may differ from the server's. */
export async function writeBackup(book: Book): Promise<{ content: Blob; copy: DeviceCopy }> {
  const { rows, copy, customers, balances, businessName } = await book
    .read(readBook)
    .catch((error: unknown) => Promise.reject(storageError(error)));
  const file = new BackupFile();
  let written = 0;
  for (const [kind, list] of Object.entries(rows)) {
    for (const row of list) {
      const balance = balances?.get(row.id ?? '');
      file.add(kind, row, {
        customerName: row.customerId ? (customers.get(row.customerId)?.name ?? '') : undefined,
        duePaise: kind === 'customer' && balances ? (balance ? duePaise(balance) : 0) : undefined,
      });
      if (++written % ROWS_BETWEEN_PAINTS > 0) continue;
      file.flush();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return { content: file.close(businessName, new Date(book.environment.now()), copy), copy };
}
