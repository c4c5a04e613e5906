import { LogOutButton } from '../features/account/log-out';
import { LockScreen } from '../features/lock/lock-screen';
import { removePin } from '../features/lock/lock-state';

export function LockedPage() {
  return <LockScreen wayOut={<LogOutButton onLoggedOut={removePin} />} />;
}
