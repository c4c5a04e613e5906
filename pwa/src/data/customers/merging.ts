import type { Customer } from '../../ledger/kinds/customer';
import { commit } from '../commands';
import { useBook } from '../store/open-book';
import { readAccounts } from './find-customers';
import * as joining from './join-accounts';

export { detailsOnMerging } from './join-accounts';

export function joinAccounts(mergedId: string, survivorId: string): Promise<void> {
  return commit((tx) => joining.joinAccounts(tx, mergedId, survivorId));
}

export function separateAccounts(mergedId: string): Promise<void> {
  return commit((tx) => joining.separateAccounts(tx, mergedId));
}

/** Those who were merged straight into this customer. Separating one brings along whoever was merged into them. */
export function useMergedInto(survivorId: string): Customer[] | undefined {
  return useBook(async (book) => {
    const { survivors, customers } = await readAccounts(book);
    return [...survivors.keys()].map((id) => customers.get(id)!).filter(({ mergedInto }) => mergedInto === survivorId);
  }, survivorId);
}

/** A customer's own name, where `useCustomer` would give their survivor's. */
export function useOwnName(customerId: string): string | undefined {
  return useBook(async (book) => (await readAccounts(book)).customers.get(customerId)?.name, customerId);
}
