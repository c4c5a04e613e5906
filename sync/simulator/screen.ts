import { readAttention, type AttentionItem } from '../../pwa/src/data/attention/attention';
import { readRequests, type MyRequest } from '../../pwa/src/data/attention/requests';
import type { CustomerView } from '../../pwa/src/data/customers/read-customers';
import { readShopFigures } from '../../pwa/src/data/reports/read-figures';
import { readLevels } from '../../pwa/src/data/stock/read-stock';
import type { Book } from '../../pwa/src/data/store/book';
import { readMeta, type BookItem } from '../../pwa/src/data/store/tables';
import { listFigures, type Figures } from '../../pwa/src/ledger/entries/figures';
import { MEANINGS } from '../../pwa/src/ledger/entries/meaning';
import type { Entry } from '../../pwa/src/ledger/kinds/entry';
import type { Customer } from '../../pwa/src/ledger/kinds/customer';
import { KINDS } from './kinds';
import { checkBalances, withUnsent, type Sums } from './model/balances';
import { findBrokenCheque } from './model/cheques';
import { checkNoneVanished } from './model/screens';
import { entriesDue, findBrokenUnit } from './model/invoices';
import { markOf, NO_MARK } from './model/marks';
import { assertThat, type Row } from './model/rows';
import { checkStock } from './model/stock';
import type { Run } from './harness/run';

type Device = { book: Book; name: string; isDamaged: boolean; isErased: boolean };

function sumsOf(figures: Figures): Sums {
  const sums = { givenPaise: 0, receivedPaise: 0 };
  for (const { meaning, paise } of listFigures(figures)) {
    sums[MEANINGS[meaning].type === 'expense' ? 'givenPaise' : 'receivedPaise'] += paise;
  }
  return sums;
}

/** An invoice has its entries with it. */
function rowIdsOf({ rowId, invoice }: AttentionItem | MyRequest): string[] {
  return [rowId, ...(invoice ? entriesDue(rowId, invoice) : []).map(([id]) => id)];
}

const isMarkEdit = ({ mutation }: BookItem) =>
  mutation.name === 'entry.edit' && 'quantityMilli' in mutation.args.fields;

/** What a device showed when it was last looked at. Its owner acts on that, however stale it has become. */
export class Screen {
  rows: Record<string, Row[]> = {};
  attention: AttentionItem[] = [];
  requests: MyRequest[] = [];
  /** By customer id, and under `*` for the shop. Empty while the device says that it does not know. */
  balances = new Map<string, Sums>();
  /** The rows that must still be there at the next look. */
  readonly owed = new Set<string>();
  #run: Run;
  #device: Device;

  constructor(run: Run, device: Device) {
    this.#run = run;
    this.#device = device;
  }

  /** Merged ones too, with no balance, as a form that was open before the merge has them. */
  get customers(): (Customer & Partial<CustomerView>)[] {
    return (this.rows.customer ??= []) as Customer[];
  }

  get entries(): Entry[] {
    return (this.rows.entry ??= []) as Entry[];
  }

  async look(): Promise<this> {
    const { book } = this.#device;
    for (const { name, shown } of KINDS) this.rows[name] = await shown(book);
    [this.attention, this.requests] = await book.read(
      async (tables) => [await readAttention(tables), await readRequests(tables)] as const,
    );
    const { figures } = await book.read(readShopFigures);
    this.balances = new Map(this.customers.flatMap(({ id, balance }) => (balance ? [[id, balance]] : [])));
    if (figures) this.balances.set('*', sumsOf(figures));
    return this;
  }

  /** Nothing has vanished, and every balance shown is right. A damaged copy is excused until its repair. */
  async check(): Promise<void> {
    const { book, name, isDamaged, isErased } = this.#device;
    if (isDamaged || isErased) return;
    await this.look();
    this.#run.looks++;
    const ids = Object.values(this.rows).flatMap((rows) => rows.map(({ id = '' }) => id));
    // An old request leaves its list once it is answered, so its row is owed no longer.
    for (const id of this.requests.flatMap(rowIdsOf)) this.owed.delete(id);
    const [state, outbox] = await book.read((tables) =>
      Promise.all([readMeta(tables, 'sync'), tables.outbox.toArray()]),
    );
    const isComplete = state?.balances === 'copy';
    const isBehind = !isComplete || state.cursor?.version !== state.seen?.version;
    // Where another phone marked a day first, this one's later mark waits in the outbox for that row to be pulled.
    const awaited = isBehind ? outbox.filter(isMarkEdit).map(({ rowId }) => rowId) : [];
    checkNoneVanished(name, this.owed, new Set([...ids, ...awaited, ...this.attention.flatMap(rowIdsOf)]));
    for (const id of ids) this.owed.add(id);
    // A clearing that the book does not take leaves the screen, and is owed as a change to its cheque.
    for (const { id, chequeId } of this.entries) if (chequeId) this.owed.delete(id);
    // A day whose mark was taken back says nothing, with its row or without.
    for (const entry of this.entries)
      if (entry.standingOrderId && markOf(entry) === NO_MARK) this.owed.delete(entry.id);
    const broken = findBrokenUnit([...(this.rows.invoice ?? []), ...(this.rows.purchase ?? [])], this.entries);
    assertThat(!broken, () => `${name} shows ${broken} without the rest of its unit`);
    const unpaired = findBrokenCheque(this.rows.cheque ?? [], this.entries);
    assertThat(!unpaired, () => `${name} shows ${unpaired} at odds with its pair`);

    if (isComplete) checkBalances(name, this.balances, this.entries, this.customers);
    const levelOf = await book.read(readLevels);
    if (levelOf) checkStock(name, (itemId) => levelOf(itemId).milli, this.rows);
    // A complete copy that is catching up or recovering mixes versions, so no one state of the server is its measure.
    if (isComplete && (state.recovery || isBehind)) return;
    const served = this.#run.shop.past.get(state?.seen?.stamp ?? '') ?? {};
    const unsent = outbox.filter(({ applied, beyondRole }) => !applied && !beyondRole).map(({ mutation }) => mutation);
    checkBalances(
      `${name}, at version ${state?.seen?.version},`,
      this.balances,
      withUnsent(served, unsent, this.entries),
      this.customers,
    );
  }
}
