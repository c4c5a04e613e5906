// Rows that a newer Bahi wrote, and that this server cannot take whole. They wait under Needs attention for one that can.
import type { OfferedRow } from '../../../../sync/client/ports';
import type { NotTaken } from '../../../../sync/client/wire';
import type { Entry, Kind, Row } from '../../ledger/kinds/rows';
import { readMeta, writeMeta, type Refusal, type Tables } from '../store/tables';

export const HELD = 'held';

const idOf = ({ kind, id }: OfferedRow) => `${HELD} ${kind} ${id}`;

export function readHeld(tables: Tables): Promise<Refusal[]> {
  return tables.attention.where('id').startsWith(`${HELD} `).toArray();
}

type NotTakenRow = { offered: OfferedRow; reason: NotTaken };

/** Holds those of the refused rows that need a newer server, or whose customer does, and gives the rest. */
export async function hold(tables: Tables, offered: OfferedRow[], refusals: NotTakenRow[]): Promise<NotTakenRow[]> {
  await tables.attention.bulkDelete(offered.filter(({ position }) => position.startsWith(HELD)).map(idOf));
  const rest: NotTakenRow[] = [];
  for (const refusal of refusals) {
    const { kind, id, row } = refusal.offered;
    const isOfHeldCustomer = async () =>
      refusal.reason.code === 'customer_not_found' &&
      (await tables.attention.get(`${HELD} customer ${(row as Entry).customerId}`)) !== undefined;
    if (refusal.reason.code === 'unknown_mutation' || (await isOfHeldCustomer())) {
      const copy = row as Row;
      const about = { kind: kind as Kind, rowId: id, action: 'add', typed: {}, reason: '', copy } as const;
      await tables.attention.put({
        id: idOf(refusal.offered),
        at: copy.createdAt,
        code: 'unknown_mutation',
        source: HELD,
        ...about,
      });
    } else rest.push(refusal);
  }
  return rest;
}

/** Has the next sync offer them again, since the server may have been upgraded. */
export async function offerHeldAgain(tables: Tables, shopId: string): Promise<void> {
  if ((await readHeld(tables)).length === 0) return;
  const state = await readMeta(tables, 'sync');
  if (!state || state.recovery) return;
  const recovery = { sources: [shopId], offered: 0, position: `${HELD} ` };
  await writeMeta(tables, 'sync', { ...state, turn: state.turn + 1, recovery });
}
