import { create } from 'zustand';

/** Unless storage is persistent, a browser short of space may clear it, and Safari does after seven unused days. */
export const usePersistence = create<{ mayBeEvicted: boolean }>(() => ({ mayBeEvicted: false }));

/** A browser that has refused may agree later, as Chrome does once the app is installed. Plain http cannot ask. */
export async function askToPersist(): Promise<void> {
  const granted = await navigator.storage?.persist?.().catch(() => false);
  usePersistence.setState({ mayBeEvicted: !granted });
}
