// Items are remembered from the invoices themselves, so every device learns them with nothing more to sync.
import { isCreditNote, type Invoice, type RememberedItem } from '../../ledger/invoices/invoice';
import { compareText } from '../../ledger/text';
import { readItems, writeItems } from '../store/buckets';
import { readOverlay } from '../store/overlay';
import type { Tables } from '../store/tables';

// The space keeps a name such as `__proto__` from meaning anything as a key.
const keyOf = (name: string) => ` ${name.toLowerCase()}`;

/** Updates `known`, and returns what changed. */
function learn(known: Map<string, RememberedItem>, invoices: Iterable<Invoice>): Map<string, RememberedItem> {
  const learnt = new Map<string, RememberedItem>();
  for (const invoice of invoices) {
    const { dealer, pricesIncludeTax, roundToRupee, createdAt } = invoice;
    for (const { name, hsn, unit, unitPricePaise, rateBp } of isCreditNote(invoice) ? [] : invoice.lines) {
      if ((known.get(keyOf(name))?.createdAt ?? '') > createdAt) continue;
      const item = { name, hsn, unit, unitPricePaise, rateBp, dealer, pricesIncludeTax, roundToRupee, createdAt };
      known.set(keyOf(name), item);
      learnt.set(keyOf(name), item);
    }
  }
  return learnt;
}

export async function rememberItems(tables: Tables, invoices: Invoice[]): Promise<void> {
  const keys = invoices.flatMap(({ lines }) => lines.map(({ name }) => keyOf(name)));
  await writeItems(tables.goods, [...learn(await readItems(tables.goods, keys), invoices)]);
}

/** The latest sold first. */
export async function readRememberedItems(tables: Tables): Promise<RememberedItem[]> {
  const known = await readItems(tables.goods);
  learn(known, (await readOverlay(tables)).invoices.values());
  return [...known.values()].sort((a, b) => compareText(b.createdAt, a.createdAt));
}
