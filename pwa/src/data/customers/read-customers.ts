import { emptyBalance, type Balance } from '../../ledger/entries/balance';
import type { Customer } from '../../ledger/kinds/customer';
import { byCreation } from '../../ledger/kinds/rows';
import { readRemindOn } from '../collect/read-reminders';
import { readOverlay, type Overlay } from '../store/overlay';
import type { Tables } from '../store/tables';
import { findAccounts, findCustomers } from './find-customers';
import { isCopyComplete, readBalances, readTallies } from './read-balances';

export type CustomerView = Customer & {
  /** Null while it is not known, early in a first sync. */
  balance: Balance | null;
  /** A change to the customer or to one of their entries has yet to reach the server. */
  waiting: boolean;
  /** The reminder date, unless its debt has been cleared since. Screens go by this and not by `reminderDate`. */
  remindOn: string;
};

/** Reads into memory what nearly every screen needs. */
export async function warmCaches(tables: Tables): Promise<void> {
  await Promise.all([readOverlay(tables).then((overlay) => findCustomers(tables, overlay)), readTallies(tables)]);
}

async function viewsOf(tables: Tables, overlay: Overlay, customers: Customer[], only?: string) {
  const [accounts, balances, complete] = await Promise.all([
    findAccounts(tables, overlay),
    readBalances(tables, overlay, only),
    isCopyComplete(tables),
  ]);
  const waiting = new Set(overlay.unsentRows);
  for (const entry of overlay.shownEntries) if (waiting.has(entry.id)) waiting.add(accounts.idOf(entry.customerId));
  const views = customers.map((customer): CustomerView => ({
    ...customer,
    balance: balances && (balances.get(customer.id) ?? emptyBalance()),
    waiting: waiting.has(customer.id),
    remindOn: '',
  }));
  const reminded = views.filter(({ reminderDate }) => reminderDate !== '');
  await Promise.all(
    reminded.map(async (view) => {
      const { balance, reminderDate } = view;
      view.remindOn =
        complete && balance ? await readRemindOn(tables, overlay, accounts, { ...view, balance }) : reminderDate;
    }),
  );
  return views;
}

/** Oldest first, archived ones too. A merged customer is part of their survivor, and is left out. */
export async function readCustomers(tables: Tables): Promise<CustomerView[]> {
  const [overlay] = await Promise.all([readOverlay(tables), warmCaches(tables)]);
  const { customers, survivors } = await findAccounts(tables, overlay);
  const unmerged = [...customers.values()].filter(({ id }) => !survivors.has(id));
  return await viewsOf(tables, overlay, unmerged.sort(byCreation));
}

/** For a merged customer, their survivor. */
export async function readCustomer(tables: Tables, id: string): Promise<CustomerView | null> {
  const overlay = await readOverlay(tables);
  const accounts = await findAccounts(tables, overlay);
  const customer = accounts.customers.get(accounts.idOf(id));
  return (customer && (await viewsOf(tables, overlay, [customer], id))[0]) ?? null;
}
