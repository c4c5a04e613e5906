import { create } from 'zustand';
import { useSession } from '../../data/account/session';
import { WHOLE_LEDGER } from '../../ledger/search/ledger-filter';
import type { ListPlace } from '../../ui/lists/virtual-list';

/** Outlives the page, so that Back finds the ledger as it was left. */
export const useLedgerView = create(() => ({ query: '', filter: WHOLE_LEDGER }));
export const ledgerPlace: ListPlace = {};

useSession.subscribe((now, before) => {
  if (now.user?.shopId === before.user?.shopId) return;
  ledgerPlace.offset = 0;
  useLedgerView.setState(useLedgerView.getInitialState());
});
