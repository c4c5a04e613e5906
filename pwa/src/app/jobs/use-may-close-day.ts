import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import { hasReports, planLacks } from '../../ledger/plans';

/** Closing the day is part of the day book, which an enforced plan may lack. */
export function useMayCloseDay(): boolean {
  const shop = useProfile();
  return useMay().manage && !planLacks(shop, hasReports);
}
