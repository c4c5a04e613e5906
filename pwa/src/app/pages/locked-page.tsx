import { LogOutButton } from '../../features/account/log-out';
import { LockScreen } from '../../features/lock/lock-screen';

export function LockedPage() {
  return <LockScreen wayOut={<LogOutButton />} />;
}
