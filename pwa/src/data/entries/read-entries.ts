import type { Account } from '../../ledger/customers/accounts';
import { monthOf } from '../../ledger/dates';
import { dueIn, effectPaise } from '../../ledger/entries/balance';
import { meaningOf, type Meaning } from '../../ledger/entries/meaning';
import type { Entry, EntryRef } from '../../ledger/kinds/entry';
import { newestFirst } from '../../ledger/kinds/rows';
import { readGoodsIn } from '../bills/read-goods';
import { findAccounts } from '../customers/find-customers';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { readOverlay, type Overlay } from '../store/overlay';
import { findConfirmed } from './store/pages';
import type { Tables } from '../store/tables';
import { readAccount } from './read-account';

export type EntryView = Entry & { waiting: boolean; customerName: string; meaning: Meaning };
/** `dueAfterPaise` is the running balance, and is null until every entry has arrived. */
export type KhataLine = EntryView & { dueAfterPaise: number | null };

type Reach = { limit: number; withDeleted?: boolean };

export function viewOf(entry: Entry, overlay: Overlay, { name, party }: Account): EntryView {
  return { ...entry, waiting: overlay.unsentRows.has(entry.id), customerName: name, meaning: meaningOf(entry, party) };
}

export async function findEntry(tables: Tables, overlay: Overlay, ref: EntryRef): Promise<Entry | null> {
  const touched = overlay.entries.get(ref.id);
  return touched ? touched.shown : await findConfirmed(tables, ref);
}

export async function readEntry(tables: Tables, ref: EntryRef): Promise<EntryView | null> {
  const overlay = await readOverlay(tables);
  const entry = await findEntry(tables, overlay, ref);
  return entry && viewOf(entry, overlay, (await findAccounts(tables, overlay)).of(entry.customerId));
}

function firstOf(entries: readonly Entry[], count: number, isWanted: (entry: Entry) => boolean): Entry[] {
  const first = [];
  for (const entry of entries) if (isWanted(entry) && first.push(entry) >= count) break;
  return first;
}

/** The newest entries of a customer, and of those merged with them. */
export async function findCustomerEntries(
  tables: Tables,
  overlay: Overlay,
  customerId: string,
  { limit, withDeleted }: Reach,
): Promise<Entry[]> {
  const isWanted = (entry: Entry) => withDeleted || !entry.deleted;
  const keep = (entry: Entry) => isWanted(entry) && !overlay.entries.has(entry.id);
  const members = (await findAccounts(tables, overlay)).membersOf(customerId);
  const confirmed = await Promise.all(members.map((id) => readAccount(tables, id, keep, limit)));
  const touched = members.flatMap((id) => firstOf(overlay.accounts.get(id)?.shown ?? [], limit, isWanted));
  return confirmed.flat().concat(touched).sort(newestFirst).slice(0, limit);
}

const lines = new WeakMap<Entry, KhataLine>();

/** The same object for as long as it would be drawn the same, so that a save draws one line. */
function lineOf(entry: Entry, overlay: Overlay, account: Account, dueAfterPaise: number | null): KhataLine {
  const known = lines.get(entry);
  const isSame =
    known?.dueAfterPaise === dueAfterPaise &&
    known.waiting === overlay.unsentRows.has(entry.id) &&
    known.customerName === account.name &&
    known.meaning === meaningOf(entry, account.party);
  if (!isSame) lines.set(entry, { ...viewOf(entry, overlay, account), dueAfterPaise });
  return lines.get(entry)!;
}

/** How many more entries are read in search of a month's first day. */
const REST_OF_MONTH = 64;

/** The newest `limit` entries. Where those end among a month's deliveries, the rest of that month too, since it folds. */
async function findPage(tables: Tables, overlay: Overlay, customerId: string, options: Reach) {
  const { limit } = options;
  const find = (count: number) => findCustomerEntries(tables, overlay, customerId, { ...options, limit: count });
  let found = await find(limit + 1);
  const month = monthOf(found[limit - 1]?.date ?? '');
  if (!found.some((entry) => entry.standingOrderId && monthOf(entry.date) === month))
    return { entries: found.slice(0, limit), hasMore: found.length > limit };
  for (let asked = limit + 1; found.length === asked && found.at(-1)!.date > month;) {
    asked += Math.max(REST_OF_MONTH, asked - limit);
    found = await find(asked);
  }
  const entries = found.filter(({ date }) => date > month);
  return { entries, hasMore: found.length > entries.length };
}

export async function readKhata(tables: Tables, customerId: string, options: Reach) {
  const [overlay, complete] = await Promise.all([readOverlay(tables), isCopyComplete(tables)]);
  const [found, accounts, balances] = await Promise.all([
    findPage(tables, overlay, customerId, options),
    findAccounts(tables, overlay),
    complete ? readBalances(tables, overlay, customerId) : null,
  ]);
  const account = accounts.of(customerId);
  let due = balances && dueIn(balances, account.id);
  const entries = found.entries.map((entry): KhataLine => {
    const line = lineOf(entry, overlay, account, due);
    if (due !== null) due -= effectPaise(entry);
    return line;
  });
  return { entries, hasMore: found.hasMore, complete, goods: await readGoodsIn(tables, entries) };
}
