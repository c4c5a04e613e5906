import { storeOf } from '../../pwa/src/data/store/stores';
import type { Book } from '../../pwa/src/data/store/book';
import { findCustomers } from '../../pwa/src/data/customers/find-customers';
import { readCustomers } from '../../pwa/src/data/customers/read-customers';
import { readLedger } from '../../pwa/src/data/entries/read-ledger';
import { readOverlay } from '../../pwa/src/data/store/overlay';
import { byCreation } from '../../pwa/src/ledger/kinds/rows';
import { KINDS as NAMES, type Kind } from '../../pwa/src/ledger/kinds/kinds';
import type { Row } from './model/rows';

type Reader = (book: Book) => Promise<Row[]>;

/** Where the screens do not simply list a kind's store. */
const READERS: { [K in Kind]?: Reader } = {
  // The list leaves out merged customers, whose rows must reach a device all the same.
  customer: (book) =>
    book.read(async (tables) => {
      const listed = new Map((await readCustomers(tables)).map((view) => [view.id, view]));
      return [...(await findCustomers(tables, await readOverlay(tables))).values()].map(
        (row) => listed.get(row.id) ?? row,
      );
    }),
  entry: async (book) => (await readLedger(book, { withDeleted: true }, Infinity)).entries,
};

function listing(kind: Kind): Reader {
  return (book) =>
    book.read(async (tables) => (await storeOf(kind).list(tables, await readOverlay(tables))).sort(byCreation));
}

export const KINDS = NAMES.map((name) => ({
  name,
  /** On the server: the name's plural, in snake case. Its columns must equal the fields that a device shows. */
  table: `${name.replace(/[A-Z]/g, '_$&').toLowerCase().replace(/y$/, 'ie')}s`,
  /** Every row, as the device's screens get it. */
  shown: READERS[name] ?? listing(name),
}));
