import { isCreate } from '../../../../sync/client/wire';
import { hasChange } from '../../ledger/kinds/history';
import type { Invoice } from '../../ledger/invoices/invoice';
import { entriesOf } from '../../ledger/invoices/entries';
import { replay, withChange, type BookMutation } from '../../ledger/kinds/mutations';
import type { Customer, Entry, Report, Row } from '../../ledger/kinds/rows';
import { readOutbox } from './read-outbox';
import { Cache } from './cache';
import { readMeta, type BookItem, type Tables } from './tables';

/** An entry that the outbox touches. */
export type OverlaidEntry = {
  /** As it is in the pages. */
  confirmed: Entry | null;
  /** As the server is known to have it: with the items that have receipts. */
  acknowledged: Entry | null;
  /** With every item: what the screens show. */
  shown: Entry | null;
};

/** The outbox, laid over confirmed rows by row id. No amount is ever added without its row being replaced. */
export class Overlay {
  readonly entries = new Map<string, OverlaidEntry>();
  /** The invoices that the outbox touches, as the screens show them. */
  readonly invoices = new Map<string, Invoice>();
  /** The day closes and custom reports that the outbox touches. */
  readonly reportIds = new Set<string>();
  /** The ids of unsent mutations, and of rows whose creation is unsent. */
  readonly unsentChanges = new Set<string>();
  readonly unsentRows = new Set<string>();
  #by: string;
  #shown?: Entry[];
  /** By row id; a customer's list also holds the entry mutations that would revive it. */
  #items = new Map<string, BookItem[]>();

  constructor(outbox: BookItem[], confirmed: Map<string, Entry | null>, by: string) {
    this.#by = by;
    for (const item of outbox) {
      const items = this.#itemsOf(item.rowId);
      // A create that was fixed and queued again comes after its own edits.
      if (isCreate(item.mutation)) items.unshift(item);
      else items.push(item);
      if (item.kind === 'report') this.reportIds.add(item.rowId);
      const revived = customerRevivedBy(item.mutation, confirmed.get(item.rowId));
      if (revived) this.#itemsOf(revived).push(item);
      if (item.applied) continue;
      this.unsentRows.add(item.rowId);
      this.unsentChanges.add(isCreate(item.mutation) ? item.rowId : item.mutation.id).add(item.mutation.id);
    }
    for (const { kind, rowId } of outbox) {
      if (kind !== 'entry' || this.entries.has(rowId)) continue;
      const row = confirmed.get(rowId) ?? null;
      const items = this.#itemsOf(rowId);
      const acknowledged = this.#replay(
        row,
        items.filter((item) => item.applied),
      );
      this.entries.set(rowId, { confirmed: row, acknowledged, shown: this.#replay(row, items) });
    }
  }

  /** An invoice is stored together with its entries, so its confirmed copy tells what the pages hold. */
  layInvoice(id: string, confirmed: Invoice | null): void {
    const items = this.#itemsOf(id);
    const acknowledged = this.#replay(
      confirmed,
      items.filter((item) => item.applied),
    );
    const shown = this.#replay(confirmed, items);
    // A cancellation that waits for its invoice stands for a change to entries that are not here yet.
    if (!shown) return void this.entries.set(id, { confirmed: null, acknowledged: null, shown: null });
    this.invoices.set(id, shown);
    entriesOf(shown).forEach((entry, index) => {
      const within = (invoice: Invoice | null) => (invoice && entriesOf(invoice)[index]) ?? null;
      this.entries.set(entry.id, { confirmed: within(confirmed), acknowledged: within(acknowledged), shown: entry });
      for (const unsent of [this.unsentRows, this.unsentChanges]) if (unsent.has(id)) unsent.add(entry.id);
    });
  }

  /** The entries that the outbox touches, as the screens show them. */
  get shownEntries(): readonly Entry[] {
    return (this.#shown ??= Array.from(this.entries.values(), ({ shown }) => shown).filter((entry) => entry !== null));
  }

  /** The customers that the outbox touches, which may have no confirmed row yet. */
  get customerIds(): string[] {
    return [...this.#items.keys()].filter(
      (id) => id !== '' && !this.entries.has(id) && !this.invoices.has(id) && !this.reportIds.has(id),
    );
  }

  customer(id: string, confirmed: Customer | undefined): Customer | null {
    let customer = confirmed ?? null;
    for (const { kind, mutation, applied } of this.#items.get(id) ?? []) {
      if (kind === 'customer') customer = replay(customer, mutation, this.#by);
      else if (kind !== 'profile' && !applied && customer?.archived && !hasChange(customer, mutation.id)) {
        const revival = { id: mutation.id, op: 'revive', by: this.#by, at: mutation.at } as const;
        customer = withChange(customer, { archived: false }, revival);
      }
    }
    return customer;
  }

  report(id: string, confirmed: Report | undefined): Report | null {
    return this.#replay(confirmed ?? null, this.#items.get(id) ?? []);
  }

  profile<R extends Row>(confirmed: R): R {
    return this.#replay(confirmed, this.#items.get('') ?? []) ?? confirmed;
  }

  #replay<R extends Row>(row: R | null, items: BookItem[]): R | null {
    return items.reduce((result, { mutation }) => replay(result, mutation, this.#by), row);
  }

  #itemsOf(rowId: string): BookItem[] {
    const items = this.#items.get(rowId) ?? [];
    this.#items.set(rowId, items);
    return items;
  }
}

function customerRevivedBy(mutation: BookMutation, confirmed: Entry | null | undefined): string | undefined {
  if (mutation.name === 'entry.add' || mutation.name === 'entry.edit') return mutation.args.fields.customerId;
  if (mutation.name === 'invoice.add') return mutation.args.fields.customerId;
  return mutation.name === 'entry.restore' ? confirmed?.customerId : undefined;
}

const cache = new Cache<Overlay>();

/** `include` leaves out some of the outbox. */
export async function readOverlay(tables: Tables, include?: (item: BookItem) => boolean): Promise<Overlay> {
  const [outbox, owner] = await Promise.all([readOutbox(tables), readMeta(tables, 'owner')]);
  const by = owner?.name ?? '';
  const version = include || !outbox.version ? undefined : `${outbox.version} ${by}`;
  const cached = cache.get(tables, version);
  if (cached) return cached;
  const items = include ? outbox.items.filter(include) : outbox.items;
  const overlay = new Overlay(items, outbox.baseEntries, by);
  const ids = [...new Set(items.filter(({ kind }) => kind === 'invoice').map(({ rowId }) => rowId))];
  const invoices = ids.length > 0 ? await tables.invoices.bulkGet(ids) : [];
  ids.forEach((id, index) => overlay.layInvoice(id, invoices[index] ?? null));
  return cache.set(tables, version, overlay);
}
