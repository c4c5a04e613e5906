import type { OfferedRow } from '../../../../sync/client/ports';
import type { Kind, Row } from '../../ledger/kinds/rows';
import { compareText } from '../../ledger/text';
import { auditCopy } from './audit';
import type { Book } from '../store/book';
import { readItems } from '../store/buckets';
import { HELD, readHeld } from './held-rows';
import { entryKey, readEntriesAfter } from '../store/pages';
import { warningOfDamage } from '../attention/refusals';
import { readMeta, type Tables } from '../store/tables';

/** What cannot be read cannot be offered, and the server may have no other copy, so the owner of `book` is told. */
export async function warnOfDamage(book: Book, copy: Book): Promise<void> {
  const readEdition = async () => (await copy.read((tables) => readMeta(tables, 'sync')))?.edition;
  const edition = await readEdition();
  // Rows that another tab stores during the audit would look like damage.
  if ((await auditCopy(copy)) || edition !== (await readEdition())) return;
  const at = new Date(book.environment.now()).toISOString();
  await book.write((tables) => tables.attention.put(warningOfDamage(at)));
}

/** A row, and the key that orders it within its stage. */
type Keyed = { kind: Kind; row: Row; key: string };
type Stage = (tables: Tables, after: string, count: number) => Promise<Keyed[]>;

// In the order that they are offered, parents first. Names and keys are stored in a recovery that is under way.
const STAGES: Record<Kind | typeof HELD, Stage> = {
  async profile(tables, after) {
    const row = after === '' && (await readMeta(tables, 'profile'));
    return row ? [{ kind: 'profile', row, key: 'own' }] : [];
  },
  customer: async (tables, after) => above(after, byId('customer', (await readItems(tables.customers)).values())),
  report: async (tables, after) => above(after, byId('report', (await readItems(tables.reports)).values())),
  invoice: async (tables, after, count) =>
    byId('invoice', await tables.invoices.where('id').above(after).limit(count).toArray()),
  entry: async (tables, after, count) =>
    (await readEntriesAfter(tables, after, count)).map((row) => ({ kind: 'entry', row, key: entryKey(row) })),
  async [HELD](tables, after) {
    const held = await readHeld(tables);
    // No kind but these two is another's parent.
    const keyOf = (kind: Kind, id: string) => `${kind === 'customer' ? 'a' : kind === 'invoice' ? 'b' : 'c'} ${id}`;
    return above(
      after,
      held.map(({ kind, rowId, copy }) => ({ kind, row: copy!, key: keyOf(kind, rowId) })),
    );
  },
};

/**
 * The next rows for the merge, all of one stage. A position is a stage's name and a key. One that another release wrote
 * in its own way starts the offer again, since a row that is offered twice changes nothing.
 */
export async function readOffer(tables: Tables, position: string, count: number): Promise<OfferedRow[]> {
  const stages = Object.entries(STAGES);
  const reached = stages.findIndex(([name]) => position.startsWith(`${name} `));
  for (const [name, read] of stages.slice(Math.max(reached, 0))) {
    const after = position.startsWith(`${name} `) ? position.slice(name.length + 1) : '';
    const found = (await read(tables, after, count)).slice(0, count);
    if (found.length > 0)
      return found.map(({ kind, row, key }) => ({
        kind,
        id: 'id' in row ? row.id : '',
        row,
        position: `${name} ${key}`,
      }));
  }
  return [];
}

function byId(kind: Kind, rows: Iterable<Row & { id: string }>): Keyed[] {
  return Array.from(rows, (row) => ({ kind, row, key: row.id }));
}

function above(after: string, rows: Keyed[]): Keyed[] {
  return rows.filter(({ key }) => key > after).sort((a, b) => compareText(a.key, b.key));
}
