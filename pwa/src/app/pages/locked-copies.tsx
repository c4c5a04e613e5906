import { useEffect } from 'react';
import { useKeptCopies } from '../../data/account/kept-copies';
import { KeptCopies } from '../../features/account/kept-copies';
import { CopyLock } from '../../features/lock/copy-lock';
import { keepPinsOfCopies } from '../../features/lock/lock-state';

export function LockedCopies() {
  const copies = useKeptCopies();
  useEffect(() => copies && keepPinsOfCopies(copies.map(({ userId }) => userId)), [copies]);
  return copies && <KeptCopies copies={copies} Lock={CopyLock} />;
}
