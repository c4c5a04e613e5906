import { create } from 'zustand';
import { ALL_ACTIVITY } from '../../data/logs/activity';
import { useSession } from '../../data/account/session';

/** Outlives the page, so that Back from a customer finds the filter as it was left. */
export const useActivityView = create(() => ({ filter: ALL_ACTIVITY }));

useSession.subscribe((now, before) => {
  if (now.user?.shopId !== before.user?.shopId) useActivityView.setState({ filter: ALL_ACTIVITY });
});
