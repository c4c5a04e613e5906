import { countInBalance, emptyBalance, type Balance } from '../../ledger/balance';
import { readItems } from './buckets';
import type { Overlay } from './overlay';
import { readFact, type Tables, type Tally } from './tables';
import { emptyTally, seekLatest, standsAsBefore, takeFromBalance } from './tallies';

/** Whether every entry has arrived. */
export async function isWhole(tables: Tables): Promise<boolean> {
  return (await readFact(tables, 'balances')) === 'copy';
}

/**
 * Balances by customer id, with the outbox counted in; a customer with no entries may be absent. Given `customerId`,
 * only that one is sure to be right. It is null while no true figure is to be had: a partial sum is never a balance.
 */
export async function readBalances(tables: Tables, overlay: Overlay, customerId?: string) {
  const source = await readFact(tables, 'balances');
  const ids = customerId === undefined ? undefined : [customerId];
  if (source === 'copy') return fromCopy(tables, overlay, await readItems(tables.tallies, ids), customerId);
  if (source === 'server') return fromServer(overlay, await readItems(tables.serverBalances, ids));
  return null;
}

async function fromCopy(tables: Tables, overlay: Overlay, tallies: Map<string, Tally>, only: string | undefined) {
  const tallyOf = (id: string) => tallies.get(id) ?? (tallies.set(id, emptyTally()).get(id) as Tally);
  const unsure = new Set<string>();
  for (const { confirmed, shown } of overlay.entries.values()) {
    const wasLast = confirmed && takeFromBalance(tallyOf(confirmed.customerId), confirmed);
    if (wasLast && !standsAsBefore(confirmed, shown ?? undefined)) unsure.add(confirmed.customerId);
  }
  const shown = new Map(overlay.shownEntries.map((entry) => [entry.id, entry]));
  for (const entry of shown.values()) countInBalance(tallyOf(entry.customerId), entry);
  for (const id of unsure) {
    if ((only ?? id) === id) Object.assign(tallyOf(id), await seekLatest(tables, id, tallyOf(id), shown));
  }
  return new Map([...tallies].map(([id, tally]) => [id, balanceIn(tally)]));
}

function balanceIn({ givenPaise, receivedPaise, entries, lastPayment, lastActivity }: Tally): Balance {
  return { givenPaise, receivedPaise, entries, lastPayment, lastActivity };
}

/** The server's figures count the items that have receipts already, so only the rest are laid over them. */
function fromServer(overlay: Overlay, balances: Map<string, Balance>): Map<string, Balance> | null {
  const balanceOf = (id: string) => balances.get(id) ?? (balances.set(id, emptyBalance()).get(id) as Balance);
  for (const [id, { confirmed, acknowledged, shown }] of overlay.entries) {
    if (!overlay.unsentRows.has(id)) continue;
    // An unsent change to a row that has yet to arrive could be worth anything, even if the row was made here.
    if (!shown || (acknowledged && !confirmed)) return null;
    if (acknowledged) takeFromBalance(balanceOf(acknowledged.customerId), acknowledged);
    countInBalance(balanceOf(shown.customerId), shown);
  }
  return balances;
}
