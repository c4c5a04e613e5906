import { AttachedFiles, FormFiles } from '../../features/attachments/file-strip';
import { CustomerPicker } from '../../features/entry-form/customer-picker';
import { InvoicePage } from '../../features/invoices/invoice-page';
import { PurchaseEditor } from '../../features/invoices/purchases/purchase-editor';
import { SaleEditor } from '../../features/invoices/sale-editor';

export function InvoiceWithFiles() {
  return <InvoicePage kind="invoice" Files={AttachedFiles} />;
}

export function PurchaseWithFiles() {
  return <InvoicePage kind="purchase" Files={AttachedFiles} />;
}

export function NewInvoicePage() {
  return <SaleEditor Picker={CustomerPicker} Files={FormFiles} />;
}

export function NewPurchasePage() {
  return <PurchaseEditor Picker={CustomerPicker} Files={FormFiles} />;
}
