import type { Customer } from '../../ledger/kinds/customer';
import { readCustomer } from '../customers/read-customers';
import { editCustomer } from '../customers/write-customers';
import type { WriteTx } from '../store/queue';

/** "" removes it. `opened` is as for `editCustomer`. */
export async function setReminder(tx: WriteTx, opened: Customer | string, reminderDate: string): Promise<void> {
  const customerId = typeof opened === 'string' ? opened : opened.id;
  const customer = await readCustomer(tx.tables, customerId);
  // Choosing a lapsed date again must show in the history, since a reminder lapses by what came after it was set.
  const isLapsed = customer?.reminderDate === reminderDate && customer.remindOn !== reminderDate;
  if (isLapsed) await editCustomer(tx, customerId, { reminderDate: '' });
  await editCustomer(tx, isLapsed ? customerId : opened, { reminderDate });
}
