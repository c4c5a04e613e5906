import { BahiError } from '../../ledger/bahi-error';
import { withBarcode } from '../../ledger/items/find-items';
import { itemIdOf } from '../../ledger/items/item-id';
import { unlistedItems } from '../../ledger/items/known-items';
import { differing, isEmpty } from '../../ledger/kinds/edits';
import type { ItemFields, ListedItem, NewItem } from '../../ledger/kinds/item';
import { commandOf } from '../../ledger/kinds/mutations';
import { readRememberedItems } from '../invoices/remembered-items';
import { checkPlanHasInvoices } from '../store/plan-checks';
import { queue, type WriteTx } from '../store/queue';
import { cleanNewRow, editRow } from '../store/write-rows';
import { readItemList } from './read-items';

function checkBarcode(list: readonly ListedItem[], barcode: string, ownId?: string): void {
  if (withBarcode(list, barcode).some(({ id, archived }) => id !== ownId && !archived))
    throw new BahiError('barcode_taken', { field: 'barcode' });
}

/** Gives its id. The same item again adds nothing. */
export async function addItem(tx: WriteTx, typed: NewItem): Promise<string> {
  const fields = cleanNewRow('item', typed) as ItemFields;
  const list = await readItemList(tx.tables);
  for (let attempt = 0; ; attempt++) {
    const id = itemIdOf(fields.name, attempt);
    const holder = list.find((item) => item.id === id);
    if (holder && isEmpty(differing(holder, fields))) return id;
    if (holder) continue;
    await checkPlanHasInvoices(tx.tables);
    checkBarcode(list, fields.barcode);
    await queue(tx, commandOf('item', 'add', { id, fields }));
    return id;
  }
}

export async function editItem(tx: WriteTx, opened: ListedItem, typed: Partial<ItemFields>): Promise<ListedItem> {
  const { barcode, archived } = { ...opened, ...typed };
  if (!archived && (opened.archived || barcode !== opened.barcode))
    checkBarcode(await readItemList(tx.tables), barcode, opened.id);
  return await editRow(tx, 'item', opened, typed);
}

/** Lists the goods of earlier bills, but for those named. Gives how many it added. */
export async function listSoldItems(tx: WriteTx, leftOut: readonly string[] = []): Promise<number> {
  await checkPlanHasInvoices(tx.tables);
  const sold = unlistedItems(await readItemList(tx.tables), await readRememberedItems(tx.tables));
  const wanted = sold.filter(({ name }) => !leftOut.includes(name));
  for (const item of wanted)
    await queue(tx, commandOf('item', 'add', { id: itemIdOf(item.name), fields: cleanNewRow('item', item) }));
  return wanted.length;
}
