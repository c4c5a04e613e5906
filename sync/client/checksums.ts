import type { Ports } from './ports';
import { afterCheck, sourceOnOffer, type SyncState } from './state';
import type { Checksums } from './wire';

/** The checksums of one edition of the copy; null if it is at odds with itself. */
export type OwnChecksums = { edition: number; sums: Checksums | null };

export async function readOwnChecksums({ store }: Ports, { edition }: SyncState): Promise<OwnChecksums> {
  return { edition, sums: await store.readChecksums() };
}

/**
 * Compares the copy that `state` describes with the server's checksums, and says whether a repair is now due. The copy
 * is read in pieces so that saving never waits; if it changed meanwhile, the check is left for another time.
 */
export async function compareChecksums(ports: Ports, state: SyncState, theirs: Checksums, early: OwnChecksums | null) {
  const { store, clock } = ports;
  const { sums: ours } = early?.edition === state.edition ? early : await readOwnChecksums(ports, state);
  const agrees = ours !== null && store.kinds.every((kind) => !(kind in theirs) || ours[kind] === theirs[kind]);
  return store.transaction('write', async (tx) => {
    const current = await tx.readState();
    if (current.edition !== state.edition || current.recovery) return false;
    const next = afterCheck(current, agrees, clock.now());
    await tx.writeState(next);
    return next.repair === 'due';
  });
}

/**
 * For a copy too damaged to store a page in, which would otherwise never reach a checksum. A recovery that has offered
 * everything has only its pull left, and the repair's own pull takes that over.
 */
export function askForRepair({ store }: Pick<Ports, 'store'>): Promise<void> {
  return store.transaction('write', async (tx) => {
    const state = await tx.readState();
    if (sourceOnOffer(state) !== undefined || !state.seen) return;
    await tx.writeState({ ...state, turn: state.turn + 1, recovery: null, repair: 'due', checkedAt: null });
  });
}
