// Held changes, set against the book on this device.
import { Accounts, type Account } from '../../ledger/customers/accounts';
import { dueIn } from '../../ledger/entries/balance';
import { cashPaise } from '../../ledger/entries/closed-days';
import type { Entry } from '../../ledger/kinds/entry';
import { parentsOf, type Kind } from '../../ledger/kinds/kinds';
import { isOfDelivery } from '../../ledger/kinds/marks';
import { partsOf } from '../../ledger/kinds/mutations';
import type { Customer } from '../../ledger/kinds/customer';
import type { Row } from '../../ledger/kinds/rows';
import {
  acceptedAtOnce,
  balanceChanges,
  bundlesOf,
  entriesChanged,
  isAskedAgain,
  previewAll,
  SHOWN_WITH_PARENT,
  type Preview,
} from '../../ledger/people/previews';
import { isReadable, type Request } from '../../ledger/people/request';
import { findAccounts } from '../customers/find-customers';
import { readBalances } from '../customers/read-balances';
import { findEntriesByText } from '../entries/find-by-text';
import type { Book } from '../store/book';
import { readOverlay } from '../store/overlay';
import { findRow } from '../store/stores';

export type BalanceEffect = { account: Account; beforePaise: number; afterPaise: number };

/** What is answered at once, and what accepting it would do. */
export type Bundle = {
  previews: Preview[];
  /** Those that one tap accepts, and that the figures are for. */
  acceptable: Preview[];
  /** With the customers that the bundle itself adds. */
  accounts: Accounts;
  /** Null while the balances are not known. */
  balances: BalanceEffect[] | null;
  cashPaise: number;
  isAskedAgain: boolean;
};

/** Past so many, looking for each id in a page's text costs more than decoding it. */
const FEW = 20;

/** Gives the book's row, if it has one, for each of the requests, and for what an attachment is on. */
async function readRowsOf(book: Book, requests: Request[]): Promise<(kind: Kind, id: string) => Row | null> {
  const rows = new Map<string, Row | null>();
  const sought = new Set<string>();
  await book.read(async (tables) => {
    const overlay = await readOverlay(tables);
    const find = async (kind: Kind, id: string, isNew = false) => {
      const row = await findRow(tables, overlay, kind, id);
      rows.set(`${kind} ${id}`, row);
      if (!row && kind === 'entry' && !isNew) sought.add(id);
      return row;
    };
    for (const { kind, rowId, mutation, row: offered } of requests.filter(isReadable)) {
      const row = await find(kind, rowId, mutation?.name === 'entry.add' && !isOfDelivery(mutation.args.fields));
      if (!SHOWN_WITH_PARENT.includes(kind)) continue;
      for (const parent of parentsOf(kind, row ?? (mutation ? partsOf(mutation).fields : (offered ?? {})))) {
        if (!rows.has(`${parent.kind} ${parent.id}`)) await find(parent.kind, parent.id);
      }
    }
  });
  if (sought.size > 0) {
    const search = { texts: sought.size > FEW ? [''] : [...sought], most: sought.size };
    const entries = await findEntriesByText(book, { ...search, isWanted: ({ id }) => sought.has(id) });
    for (const entry of entries) rows.set(`entry ${entry.id}`, entry);
  }
  return (kind, id) => rows.get(`${kind} ${id}`) ?? null;
}

export async function readBundles(book: Book, requests: Request[]): Promise<Bundle[]> {
  if (requests.length === 0) return [];
  const rowOf = await readRowsOf(book, requests);
  const [inBook, balances] = await book.read(async (tables) => {
    const overlay = await readOverlay(tables);
    return Promise.all([findAccounts(tables, overlay), readBalances(tables, overlay)]);
  });
  const duePaiseOf = (id: string) => dueIn(balances, id);
  const cashOf = (entries: Entry[]) => entries.reduce((sum, entry) => sum + cashPaise(entry), 0);

  return bundlesOf(requests).map((bundle) => {
    const previews = previewAll(bundle, rowOf);
    const acceptable = acceptedAtOnce(bundle, rowOf);
    const added = previews.flatMap(({ request, before, after }) =>
      request.kind === 'customer' && !before && after ? [[request.rowId, after as Customer] as const] : [],
    );
    const accounts = added.length > 0 ? new Accounts(new Map([...inBook.customers, ...added])) : inBook;
    const changes = balanceChanges(acceptable, { accountOf: (id) => accounts.idOf(id), duePaiseOf });
    const effects = Array.from(changes, ([id, paise]) => ({
      account: accounts.of(id),
      beforePaise: duePaiseOf(id),
      afterPaise: duePaiseOf(id) + paise,
    }));
    const { before, after } = entriesChanged(acceptable);
    return {
      previews,
      acceptable,
      accounts,
      balances: balances && effects,
      cashPaise: cashOf(after) - cashOf(before),
      isAskedAgain: isAskedAgain(bundle, requests),
    };
  });
}
