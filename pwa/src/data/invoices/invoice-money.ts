// Money that names an invoice is in ordinary entries, which can be edited or deleted like any other.
import type { Invoice } from '../../ledger/invoices/invoice';
import { headOf, type Share } from '../../ledger/invoices/settlement';
import { ENTRY, type EntryFields } from '../../ledger/kinds/entry';
import { cleanFields } from '../../ledger/kinds/field-rules';
import { facing } from '../../ledger/purchases/purchase';
import { findEntry } from '../entries/read-entries';
import { deleteEntry, editEntry } from '../entries/write-entries';
import { readOverlay } from '../store/overlay';
import { queue, type WriteTx } from '../store/queue';

/** Writes nothing for no amount, or if the book has the entry. No plan limits it, since it is part of an invoice. */
export async function addMoney(tx: WriteTx, id: string, typed: EntryFields, at?: string): Promise<void> {
  if (typed.amountPaise === 0) return;
  const fields = cleanFields<EntryFields>(ENTRY.fields, typed) as EntryFields;
  if (await findEntry(tx.tables, await readOverlay(tx.tables), { id, ...fields })) return;
  // Only a payment that is kept from a cancelled invoice has a time of its own.
  await queue(tx, { name: 'entry.add', args: { id, fields } }, { at, isKept: at !== undefined });
}

/** Takes `paise` off the discounts among an invoice's shares, the latest first. */
export async function withdrawDiscount(
  tx: WriteTx,
  bill: Invoice,
  shares: Share[],
  paise: number,
  reason: string,
): Promise<void> {
  let left = paise;
  for (const { entry, paise: share } of shares.filter(({ entry }) => headOf(entry) === 'discountPaise').reverse()) {
    const taken = Math.min(share, left);
    if (taken === 0) return;
    left -= taken;
    if (taken === entry.amountPaise) await deleteEntry(tx, facing(bill, entry), reason);
    else await editEntry(tx, facing(bill, entry), { amountPaise: entry.amountPaise - taken });
  }
}
