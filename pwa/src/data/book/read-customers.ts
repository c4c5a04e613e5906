import { emptyBalance, type Balance } from '../../ledger/balance';
import type { Customer } from '../../ledger/rows';
import { compareText } from '../../ledger/text';
import { readItem, readItems } from './buckets';
import { readOverlay, type Overlay } from './overlay';
import { readBalances } from './read-balances';
import type { Tables } from './tables';

export type CustomerView = Customer & {
  /** Null while it is not known, early in a first sync. */
  balance: Balance | null;
  /** A change to the customer or to one of their entries has yet to reach the server. */
  waiting: boolean;
};

export async function findCustomer(tables: Tables, overlay: Overlay, id: string): Promise<Customer | null> {
  return overlay.customer(id, await readItem(tables.customers, id));
}

/** Every customer by id; or, given ids, at least those. */
export async function findCustomers(tables: Tables, overlay: Overlay, ids?: Iterable<string>) {
  const customers = await readItems(tables.customers, ids && [...ids, ...overlay.customerIds]);
  for (const id of overlay.customerIds) {
    const customer = overlay.customer(id, customers.get(id));
    if (customer) customers.set(id, customer);
  }
  return customers;
}

function viewer(overlay: Overlay, balances: Map<string, Balance> | null): (customer: Customer) => CustomerView {
  const waiting = new Set(overlay.unsentRows);
  for (const entry of overlay.shownEntries) if (waiting.has(entry.id)) waiting.add(entry.customerId);
  return (customer) => ({
    ...customer,
    balance: balances && (balances.get(customer.id) ?? emptyBalance()),
    waiting: waiting.has(customer.id),
  });
}

/** Oldest first, archived ones too. */
export async function readCustomers(tables: Tables): Promise<CustomerView[]> {
  const overlay = await readOverlay(tables);
  const customers = [...(await findCustomers(tables, overlay)).values()];
  customers.sort((a, b) => compareText(a.createdAt, b.createdAt) || compareText(a.id, b.id));
  return customers.map(viewer(overlay, await readBalances(tables, overlay)));
}

export async function readCustomer(tables: Tables, id: string): Promise<CustomerView | null> {
  const overlay = await readOverlay(tables);
  const customer = await findCustomer(tables, overlay, id);
  return customer && viewer(overlay, await readBalances(tables, overlay, id))(customer);
}
