import type { Customer } from '../kinds/customer';
import { unwindHistory } from '../kinds/history';
import type { Change } from '../kinds/rows';

/** A change that merged `customer` into another, or that undid this. */
export type MergeStep = { customer: Customer; change: Change; undone: boolean };

/** The lines for a survivor's log. A merge writes only the merged row, so they are read from the others. */
export function mergesInto(survivorId: string, customers: Iterable<Customer>): MergeStep[] {
  const wasEverMerged = ({ history }: Customer) => history?.some(({ old }) => old?.mergedInto !== undefined);
  return [...customers].filter(wasEverMerged).flatMap((customer) =>
    unwindHistory(customer).steps.flatMap(({ change, row }) => {
      const before = change.old?.mergedInto;
      const isAboutIt = before !== undefined && [before, row.mergedInto].includes(survivorId);
      return isAboutIt ? [{ customer, change, undone: before === survivorId }] : [];
    }),
  );
}
