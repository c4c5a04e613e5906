// Rows that a newer Bahi wrote, which this server cannot store in full. They wait under Needs attention for an upgrade.
import type { OfferedRow } from '../../../../sync/client/ports';
import type { NotTaken } from '../../../../sync/client/wire';
import { declarationOf, parentsOf, type Kind } from '../../ledger/kinds/kinds';
import type { Row } from '../../ledger/kinds/rows';
import { readMeta, writeMeta, type Refusal, type Tables } from '../store/tables';

export const HELD = 'held';

const keyOf = ({ kind, id }: { kind: string; id: string }) => `${HELD} ${kind} ${id}`;

export function readHeld(tables: Tables): Promise<Refusal[]> {
  return tables.attention.where('id').startsWith(`${HELD} `).toArray();
}

type NotTakenRow = { offered: OfferedRow; reason: NotTaken };

async function needsNewerServer(tables: Tables, { offered, reason }: NotTakenRow): Promise<boolean> {
  if (reason.code === 'unknown_mutation') return true;
  const parent = parentsOf(offered.kind as Kind, offered.row).find(
    ({ kind }) => declarationOf(kind).notFound === reason.code,
  );
  return parent !== undefined && (await tables.attention.get(keyOf(parent))) !== undefined;
}

/** Holds those of the refused rows that need a newer server, or whose parent does, and returns the rest. */
export async function hold(tables: Tables, offered: OfferedRow[], refusals: NotTakenRow[]): Promise<NotTakenRow[]> {
  await tables.attention.bulkDelete(offered.filter(({ position }) => position.startsWith(`${HELD} `)).map(keyOf));
  const rest: NotTakenRow[] = [];
  for (const refusal of refusals) {
    if (await needsNewerServer(tables, refusal)) {
      const { kind, id, row } = refusal.offered;
      const copy = row as Row;
      const about = { kind: kind as Kind, rowId: id, action: 'add', typed: {}, reason: '', copy } as const;
      const key = keyOf(refusal.offered);
      await tables.attention.put({ id: key, at: copy.createdAt, code: 'unknown_mutation', source: HELD, ...about });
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
