import { create } from 'zustand';
import { onBookChange } from '../../data/account/session';
import { WHOLE_LEDGER, type LedgerFilter } from '../../ledger/search/ledger-filter';
import type { ListPlace } from '../../ui/lists/virtual-list';

/** Outlives the page, so that Back finds the ledger as it was left. */
export const useLedgerView = create(() => ({ query: '', filter: WHOLE_LEDGER }));
export const ledgerPlace: ListPlace = {};

export function narrow(fields: Partial<LedgerFilter>) {
  useLedgerView.setState(({ filter }) => ({ filter: { ...filter, ...fields } }));
}

onBookChange(() => {
  ledgerPlace.offset = 0;
  useLedgerView.setState(useLedgerView.getInitialState());
});
