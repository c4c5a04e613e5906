import { inOrderOfEffect, type Order } from '../../ledger/deliveries/schedule';
import type { Customer } from '../../ledger/kinds/customer';
import { byCreation } from '../../ledger/kinds/rows';
import { groupBy } from '../../ledger/maps';
import { findAccounts } from '../customers/find-customers';
import { readOverlay } from '../store/overlay';
import { readRows } from '../store/stores';
import type { Tables } from '../store/tables';

/** `home` is the account that it is charged to: its customer, or the one whom they were merged into. */
export type HomeOrder = Order & { home: Customer };

/** In route order, with a home's orders together. Ended and archived ones are there too, since deliveries name them. */
export async function readOrders(tables: Tables): Promise<HomeOrder[]> {
  const rows = await readRows(tables, 'standingOrder');
  if (rows.length === 0) return [];
  const overlay = await readOverlay(tables);
  const [changes, accounts] = await Promise.all([readRows(tables, 'orderChange'), findAccounts(tables, overlay)]);
  const changesOf = groupBy(changes.sort(inOrderOfEffect), (change) => change.standingOrderId);
  const placeOf = ({ place }: Order) => place || Number.MAX_SAFE_INTEGER;
  const orders = rows
    .flatMap((row) => {
      const home = accounts.customers.get(accounts.idOf(row.customerId));
      return home ? { ...row, changes: changesOf.get(row.id) ?? [], home } : [];
    })
    .sort((a, b) => placeOf(a) - placeOf(b) || byCreation(a, b));
  return [...groupBy(orders, ({ home }) => home.id).values()].flat();
}

/** An archived home gets nothing, and has its orders again if it comes back. */
export const isServed = ({ archived, home }: HomeOrder) => !archived && !home.archived;
