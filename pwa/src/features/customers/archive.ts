import { t } from 'i18next';
import { commit } from '../../data/commands';
import { editCustomer } from '../../data/customers/write-customers';
import type { Customer } from '../../ledger/kinds/customer';
import { orToast, toastWithUndo } from '../../ui/overlays/or-toast';
import { showToast } from '../../ui/overlays/toast';

export function revive(customer: Customer): Promise<void> {
  return orToast(async () => {
    await commit(editCustomer, { ...customer, archived: true }, { archived: false });
    showToast({ text: t('customers.revived', { name: customer.name }) });
  });
}

export function announceArchived(customer: Customer) {
  toastWithUndo(t('customers.archived', { name: customer.name }), () => revive(customer));
}
