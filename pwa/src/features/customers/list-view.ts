import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { onBookChange } from '../../data/account/session';
import { NO_FILTER, type CustomerFilter } from '../../ledger/customers/customer-order';
import type { CustomerKind } from '../../ledger/kinds/customer';
import type { ListPlace } from '../../ui/lists/virtual-list';

type ListFilter = Omit<CustomerFilter, 'show'> & { tab: CustomerKind; archived: boolean };

export const UNFILTERED = {
  archived: false,
  onlyDue: false,
  area: '',
  reminderDates: [],
} satisfies Partial<ListFilter>;

/**
 * Outlives the page, so that Back finds the list as it was left. Only the order outlives the app: a filter that came
 * back next morning would look like lost customers.
 */
export const useListFilter = create<ListFilter>()(
  persist((): ListFilter => ({ ...UNFILTERED, tab: 'customer', sortBy: NO_FILTER.sortBy }), {
    name: 'customerOrder',
    partialize: ({ sortBy }) => ({ sortBy }),
  }),
);

/** Apart from the filter, which is written to storage at each change. `cleared` counts the returns to the top. */
export const useListSearch = create(() => ({ query: '', cleared: 0 }));

export const listPlace: ListPlace = {};

/** Makes the list ready for the next customer: no search, and at its top. Its tab and filters stay. */
export function clearListSearch(): void {
  useListSearch.setState(({ cleared }) => ({ query: '', cleared: cleared + 1 }));
}

export function showOnly(filter: Partial<ListFilter>): void {
  clearListSearch();
  useListFilter.setState({ ...UNFILTERED, ...filter });
}

onBookChange(() => showOnly({ tab: 'customer' }));
