import { Activity, lazy, Suspense, useEffect } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router-dom';
import { useProfile } from '../data/use-profile';
import { useLocked } from '../features/lock/lock-state';
import { layCushion } from '../ui/open-sheets';
import { Toasts } from '../ui/toast';
import { redirectFor } from './guard';
import { useTabTitle } from './page-title';

const LockScreen = lazy(async () => ({ default: (await import('./locked-page')).LockedPage }));
const MoveOffer = lazy(async () => ({ default: (await import('../features/account/move-offer')).MoveOffer }));

export function Root() {
  const location = useLocation();
  const owner = useProfile();
  const locked = useLocked();
  const redirect = redirectFor(location.pathname, owner);
  useTabTitle();
  useEffect(layCushion, [location]);

  return (
    <>
      {redirect && <Navigate to={redirect} replace />}
      {/* Hidden rather than unmounted, so that locking never costs a half-filled form. */}
      <Activity mode={locked ? 'hidden' : 'visible'}>
        {!redirect && <Outlet key={owner?.shopId} />}
        <Suspense>{owner && <MoveOffer key={owner.shopId} />}</Suspense>
        <Toasts />
      </Activity>
      <Suspense>{locked && <LockScreen />}</Suspense>
    </>
  );
}
