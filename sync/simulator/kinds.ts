import type { Book } from '../../pwa/src/data/store/book';
import { findCustomers } from '../../pwa/src/data/customers/find-customers';
import { findReports } from '../../pwa/src/data/reports/saved-reports';
import { readCustomers } from '../../pwa/src/data/customers/read-customers';
import { readInvoicesBetween } from '../../pwa/src/data/invoices/read-invoices';
import { readLedger } from '../../pwa/src/data/entries/read-ledger';
import { readOverlay } from '../../pwa/src/data/store/overlay';
import { readMeta } from '../../pwa/src/data/store/tables';
import type { Row } from './model/rows';

export type Kind = {
  name: string;
  /** On the server. Its columns, in camel case, must equal the fields of the rows that a device shows. */
  table: string;
  /** Every row, as the device's screens get it. */
  shown(book: Book): Promise<Row[]>;
};

export const KINDS: Kind[] = [
  {
    name: 'profile',
    table: 'profiles',
    shown: (book) =>
      book.read(async (tables) => {
        const profile = await readMeta(tables, 'profile');
        return profile ? [(await readOverlay(tables)).profile(profile)] : [];
      }),
  },
  {
    name: 'customer',
    table: 'customers',
    // The list leaves out merged customers, whose rows must reach a device all the same.
    shown: (book) =>
      book.read(async (tables) => {
        const listed = new Map((await readCustomers(tables)).map((view) => [view.id, view]));
        return [...(await findCustomers(tables, await readOverlay(tables))).values()].map(
          (row) => listed.get(row.id) ?? row,
        );
      }),
  },
  {
    name: 'report',
    table: 'reports',
    shown: (book) => book.read(async (tables) => findReports(tables, await readOverlay(tables))),
  },
  {
    name: 'invoice',
    table: 'invoices',
    shown: (book) => book.read(async (tables) => readInvoicesBetween(tables, await readOverlay(tables), {})),
  },
  {
    name: 'entry',
    table: 'entries',
    shown: async (book) => (await readLedger(book, { withDeleted: true }, Infinity)).entries,
  },
];
