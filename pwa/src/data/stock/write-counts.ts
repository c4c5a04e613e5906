import { BahiError } from '../../ledger/bahi-error';
import type { ListedItem, NewItem } from '../../ledger/kinds/item';
import { openingId, type NewStockCount } from '../../ledger/kinds/stock-count';
import { addItem } from '../items/write-items';
import { readOverlay } from '../store/overlay';
import { checkPlanHasInvoices } from '../store/plan-checks';
import { today, type WriteTx } from '../store/queue';
import { findRow } from '../store/stores';
import { addRow, deleteRow } from '../store/write-rows';

/** `id` is made when the form opens. It returns the id that the count was given. */
export async function addCount(tx: WriteTx, id: string, typed: NewStockCount): Promise<string> {
  // It would hide every bill until that day.
  if ((typed.date ?? '') > today(tx)) throw new BahiError('bad_date', { field: 'date' });
  const added = await addRow(tx, 'stockCount', id, typed);
  if (added.isNew) await checkPlanHasInvoices(tx.tables);
  return added.id;
}

export const removeCount = (tx: WriteTx, id: string) => deleteRow(tx, 'stockCount', id);

/** What is on the shelf now, at the item's cost price. An item has one, so a second adds nothing. */
export async function addOpeningStock(
  tx: WriteTx,
  item: Pick<ListedItem, 'id' | 'costPricePaise'>,
  quantityMilli: number,
) {
  const id = openingId(item.id);
  if (await findRow(tx.tables, await readOverlay(tx.tables), 'stockCount', id)) return;
  const count = { itemId: item.id, quantityMilli, unitCostPaise: item.costPricePaise };
  await addCount(tx, id, { ...count, date: today(tx), cause: 'opening' });
}

/** Gives the item's id. */
export async function addItemWithStock(tx: WriteTx, typed: NewItem, quantityMilli?: number): Promise<string> {
  const id = await addItem(tx, typed);
  if (quantityMilli !== undefined)
    await addOpeningStock(tx, { id, costPricePaise: typed.costPricePaise ?? 0 }, quantityMilli);
  return id;
}
