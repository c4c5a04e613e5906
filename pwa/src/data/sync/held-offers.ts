// Rows that a recovery offered beyond its sender's role. The server holds them for the owner, and the device keeps them
// apart from its copy, and offers them again until they are taken or declined. It does the same with a row that only
// the server makes, while the server lacks its parent: no card under Needs attention could send that again.
import type { OfferedRow } from '../../../../sync/client/ports';
import { hasOperation, type Kind } from '../../ledger/kinds/kinds';
import type { Row } from '../../ledger/kinds/rows';
import { readMeta, type HeldOffer, type Tables } from '../store/tables';
import { missingParentOf, type NotTakenRow } from './too-new-rows';

/** After two rewinds a row may wait in two states, neither of which holds all of the other. */
const keyOf = ({ kind, id, row }: OfferedRow) => `${kind} ${id} ${(row as Row).history?.at(-1)?.id ?? ''}`;

export function waitingOffers(tables: Tables) {
  return tables.heldOffers.where('status').equals('waiting');
}

/** Most of what a recovery offers was typed by others. Only a member's own is shown to them as a request. */
export function isOwnOffer({ row, orphan }: Pick<HeldOffer, 'row' | 'orphan'>, name: string | undefined): boolean {
  return !orphan && (row.history?.at(-1)?.by ?? row.createdBy) === name;
}

type Fate = Pick<HeldOffer, 'status' | 'unkept' | 'orphan'>;

async function fateOf(tables: Tables, refusal: NotTakenRow): Promise<Fate | null> {
  const { code } = refusal.reason;
  if (code === 'declined') return { status: 'declined' };
  if (code === 'held' || code === 'held_full') return { status: 'waiting', unkept: code === 'held_full' };
  const parent = missingParentOf(refusal);
  if (!parent) return null;
  const parents = await tables.heldOffers.where('id').startsWith(`${parent.kind} ${parent.id} `).toArray();
  if (parents.some(({ status }) => status === 'waiting')) return { status: 'waiting', unkept: true };
  return hasOperation(refusal.offered.kind as Kind, 'add') ? null : { status: 'waiting', orphan: true };
}

/** Keeps those of the refused rows that wait for the owner or for a parent, and returns the rest. */
export async function keepHeldOffers(tables: Tables, offeredAgain: OfferedRow[], refusals: NotTakenRow[]) {
  const name = (await readMeta(tables, 'owner'))?.name;
  const keep = (offered: OfferedRow, fate: Fate) => {
    const offer = { id: keyOf(offered), kind: offered.kind as Kind, row: offered.row as Row, ...fate };
    const isWanted = fate.status === 'waiting' || isOwnOffer(offer, name);
    return isWanted ? tables.heldOffers.put(offer) : tables.heldOffers.delete(offer.id);
  };

  const refused = new Set(refusals.map(({ offered }) => keyOf(offered)));
  for (const offered of offeredAgain) {
    const kept = await tables.heldOffers.get(keyOf(offered));
    if (refused.has(keyOf(offered)) || kept?.orphan) await tables.heldOffers.delete(keyOf(offered));
    else if (kept) await keep(offered, { status: 'accepted' });
  }
  const rest: NotTakenRow[] = [];
  for (const refusal of refusals) {
    const fate = await fateOf(tables, refusal);
    if (fate) await keep(refusal.offered, fate);
    else rest.push(refusal);
  }
  return rest;
}
