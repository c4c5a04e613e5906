import type { Invoice } from '../../ledger/invoices/invoice';
import { partyOf } from '../../ledger/purchases/purchase';
import { readCustomer } from '../customers/read-customers';
import { editCustomer } from '../customers/write-customers';
import { isAllowed } from '../store/beyond-role';
import type { WriteTx } from '../store/queue';

/**
 * An account keeps the GSTIN or the other state that was typed on its bill, with the address, or its next bill would
 * have the wrong tax. It fills only blanks, and none that would need the owner: the bill must not wait for them.
 */
export async function keepPartyDetails(tx: WriteTx, invoice: Invoice): Promise<Invoice> {
  const { gstin, state, address } = partyOf(invoice);
  const isElsewhere = state !== '' && invoice.seller.state !== invoice.buyer.state;
  const account = gstin || isElsewhere ? await readCustomer(tx.tables, invoice.customerId) : null;
  if (!account) return invoice;
  const blanks = {
    ...(gstin && !account.gstin && { gstin }),
    ...(!gstin && !account.gstin && !account.state && { state }),
    ...(address && !account.address && { address }),
  };
  if (Object.keys(blanks).length > 0 && (await isAllowed(tx.tables, 'customer', 'edit', blanks)))
    await editCustomer(tx, account.id, blanks);
  return invoice;
}
