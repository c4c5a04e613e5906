import { CustomerPicker } from '../../features/entry-form/customer-picker';
import { InvoiceEditor } from '../../features/invoices/invoice-editor';

export function NewInvoicePage() {
  return <InvoiceEditor Picker={CustomerPicker} />;
}
