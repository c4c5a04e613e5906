import { Holdings } from './holdings';
import { demand, describe, isApplied, statesOf, wasEverSo, type Change, type Row, type Rows } from './rows';

export type Fates = { applied: number; attention: number; answered: number; destroyed: number };
type Receipt = { id: string; outcome: string };

/** Every change that was ever saved, and the few reasons for which one may be missing from the book. */
export class Promises {
  /** The first outcome of each mutation in the database as it now is. A rewind puts an older map here. */
  outcomes = new Map<string, string>();
  /** By mutation id, which names the change to the mutation's own row. */
  #mutations = new Map<string, Change>();
  #changes: Change[] = [];
  /** The row was already as they wanted it, so they left no step in its history. */
  #needless = new Set<Change>();
  /** The owner met them under Needs attention, and discarded them or sent them anew. */
  #answered = new Set<Change>();
  #destroyed = new Set<Change>();
  /** Rows whose true contents a rewind may have replaced with a damaged copy. */
  #spoiled = new Set<string>();

  get count(): number {
    return this.#mutations.size;
  }

  saved(change: Change): void {
    if (!this.#mutations.has(change.id)) this.#mutations.set(change.id, change);
    this.#changes.push(change);
  }

  answered(item: Holdings): void {
    for (const change of this.#heldBy(item)) this.#answered.add(change);
  }

  /** Excuses what a fault took from its victim, unless a copy is left somewhere. Anything lost earlier stays owed. */
  destroyed(victim: Holdings, survivors: Holdings[]): void {
    for (const change of this.#heldBy(victim)) {
      if (!survivors.some((place) => this.#holds(place, change))) this.#destroyed.add(change);
    }
  }

  spoiled(rowId: string): void {
    this.#spoiled.add(rowId);
  }

  /** `applied` must be true of the book, and a repeat must get the first outcome and do nothing. */
  checkReceipts(receipts: Receipt[], before: Rows, after: Rows): void {
    for (const { id, outcome } of receipts) {
      const change = this.#mutations.get(id);
      demand(change, () => `mutation ${id} was sent, but never saved`);
      if (this.#spoiled.has(change.rowId)) continue;
      const [was, row] = [before, after].map((rows) => rows[change.kind]?.get(change.rowId));
      const tookEffect = row !== undefined && isApplied(change, row);
      const first = this.outcomes.get(id);
      if (first) {
        demand(outcome === first, () => `${describe(change)} was ${first}, and on a repeat ${outcome}`);
        demand(!tookEffect || (was && isApplied(change, was)), () => `doubled: ${describe(change)} acted on a repeat`);
      } else if (outcome === 'applied' && !tookEffect) {
        const isNeedless = row && wasEverSo(change, row, was?.history?.length);
        demand(isNeedless, () => `${describe(change)} has a receipt, but is not in the book`);
        this.#needless.add(change);
      }
      if (outcome !== 'later') this.outcomes.set(id, outcome);
    }
  }

  /** Every saved change is applied once or waits under Needs attention, and the book holds nothing else. */
  checkKept(book: Rows, attention: Holdings): Fates {
    const fates = { applied: 0, attention: 0, answered: 0, destroyed: 0 };
    const server = Holdings.ofRows(book);
    for (const change of this.#changes) {
      if (this.#holds(server, change)) fates.applied++;
      else if (this.#holds(attention, change)) fates.attention++;
      else if (this.#answered.has(change)) fates.answered++;
      else {
        const row = book[change.kind]?.get(change.rowId);
        const isExcused = this.#destroyed.has(change) || this.#spoiled.has(change.rowId);
        demand(isExcused, () => `lost: ${describe(change)}; the server has ${JSON.stringify(row)}`);
        fates.destroyed++;
      }
    }
    for (const rows of Object.values(book)) for (const [id, row] of rows) this.#checkAskedFor(id, row);
    return fates;
  }

  #checkAskedFor(id: string, row: Row): void {
    const steps = row.history ?? [];
    demand(
      new Set(steps.map((step) => step.id)).size === steps.length,
      () => `doubled: a step of ${JSON.stringify(row)}`,
    );
    for (const step of steps)
      demand(
        step.op === 'revive' || this.#mutations.has(step.id),
        () => `nobody saved ${step.id} of ${JSON.stringify(row)}`,
      );
    if (id === '' || this.#spoiled.has(id)) return;
    const isAskedFor = this.#changes.some(
      (change) => change.rowId === id && change.verb === 'add' && isApplied(change, row),
    );
    demand(isAskedFor, () => `doubled or made up: ${JSON.stringify(statesOf(row)[0])}`);
  }

  #heldBy(place: Holdings): Change[] {
    return this.#changes.filter((change) => this.#holds(place, change));
  }

  #holds(place: Holdings, change: Change): boolean {
    const shows = (row: Row) => isApplied(change, row) || (this.#needless.has(change) && wasEverSo(change, row));
    return place.ids.has(change.id) || place.copiesOf(change.rowId).some(shows);
  }
}
