import { changesOf, demand, type Mutation, type Row } from './rows';

export type Sums = { givenPaise: number; receivedPaise: number };

/** The entries of the book with a device's unsent changes laid over them: what its owner expects to see. */
export function withUnsent(entries: Map<string, Row>, unsent: Mutation[]): Row[] {
  const rows = new Map(entries);
  const changes = unsent.flatMap(changesOf).filter(({ kind }) => kind === 'entry');
  for (const { verb, rowId, values } of changes) if (verb === 'add' && !rows.has(rowId)) rows.set(rowId, values);
  for (const { id, verb, rowId, values } of changes) {
    const row = rows.get(rowId);
    if (!row || verb === 'add' || row.history?.some((step) => step.id === id)) continue;
    if (verb !== 'edit' || !row.deleted) rows.set(rowId, { ...row, ...values });
  }
  const cancelled = new Set<unknown>(unsent.flatMap(({ name, args }) => (name === 'invoice.cancel' ? args.id : [])));
  return [...rows.values()].map((row) => (cancelled.has(row.invoiceId) ? { ...row, deleted: true } : row));
}

/** `shown` has sums by customer id, and under `*` for the whole shop. Each must be the sum of its entries. */
export function checkBalances(where: string, shown: Map<string, Sums>, entries: Row[]): void {
  for (const [customerId, { givenPaise, receivedPaise }] of shown) {
    const own = entries.filter((entry) => !entry.deleted && (customerId === '*' || entry.customerId === customerId));
    const [given, received] = ['expense', 'income'].map((type) =>
      own.reduce((sum, entry) => sum + (entry.type === type ? Number(entry.amountPaise) : 0), 0),
    );
    demand(
      givenPaise === given && receivedPaise === received,
      () =>
        `wrong balance: ${where} shows ${givenPaise} given and ${receivedPaise} received for ${customerId.slice(0, 8)}, ` +
        `but the entries come to ${given} and ${received}`,
    );
  }
}
