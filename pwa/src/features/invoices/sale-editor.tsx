import { closedCash } from '../../data/entries/closed-cash';
import { issueInvoice, useRememberedItems } from '../../data/invoices/use-invoices';
import { useKnownItems } from '../../data/items/use-items';
import { useProfile } from '../../data/profile/use-profile';
import { dealerOf } from '../../ledger/invoices/sale';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { EditorDetails } from './editor-details';
import { type EditorSide } from './editor-side';
import { blankDraft, DRAFTS, reckon, type InvoiceDraft, type InvoiceForm } from './invoice-draft';
import { BillEditor, type Parts } from './invoice-editor';

async function sell({ draft, sale }: InvoiceForm, today: string) {
  const date = sale.date < today ? sale.date : today;
  const cash = await closedCash([], [{ type: 'income', amountPaise: sale.paidPaise, mode: sale.paidMode, date }]);
  const sure = await confirmSave({ dates: [{ date: sale.date, use: 'happened' }], cash });
  return sure && (await issueInvoice(draft.id, sale, DRAFTS.invoice));
}

const SELLING: EditorSide = { kind: 'invoice', reckon, Details: EditorDetails, save: sell };

export function SaleEditor(parts: Parts) {
  const shop = useProfile();
  const sold = useRememberedItems();
  const known = useKnownItems(sold, shop ? dealerOf(shop) : undefined);
  const start = (stored?: InvoiceDraft) => stored ?? blankDraft(sold?.[0] ?? known?.[0]);
  return <BillEditor side={SELLING} known={known} start={start} {...parts} />;
}
