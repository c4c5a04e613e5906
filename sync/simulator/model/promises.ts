import { Copies } from './copies';
import { checkNoneDropped, checkStepsSaw } from './replacements';
import {
  byField,
  assertThat,
  describe,
  has,
  isApplied,
  statesOf,
  wasEverSo,
  type Change,
  type Row,
  type Rows,
  type Values,
} from './rows';

export type Outcomes = { applied: number; attention: number; answered: number; needless: number; destroyed: number };
type Receipt = { id: string; outcome: string };

/** Every change that was ever saved, and the few reasons for which one may be missing from the book. */
export class Promises {
  /** The first outcome of each mutation in the database as it now is. A rewind puts an older map here. */
  outcomes = new Map<string, string>();
  /** By mutation id, which names the change to the mutation's own row. */
  #mutations = new Map<string, Change>();
  #changes: Change[] = [];
  /** The same changes, by row id. */
  #byRow = new Map<string, Change[]>();
  /** The book did not take them, so their owner is owed a question. */
  #refused = new Set<Change>();
  /** Someone who saw them has changed the same thing again. */
  #overruled = new Set<Change>();
  /** The row was already as they wanted it, or came to be once they were refused. */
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
    const parts = byField(change);
    this.#changes.push(...parts);
    this.#byRow.set(change.rowId, [...(this.#byRow.get(change.rowId) ?? []), ...parts]);
  }

  /** By a receipt, by a merge, or by the device itself. */
  refused(id: string, book: Rows): void {
    for (const change of this.#partsOf(id)) {
      const row = book[change.kind]?.get(change.rowId);
      if (row && isApplied(change, row)) continue;
      this.#refused.add(change);
      if (change.verb !== 'add' && has(row, change.values)) this.#needless.add(change);
    }
  }

  /** Only the last change is owed a question. `earlierIds` are those that the device of the later change held. */
  followed(earlierIds: Iterable<string>, laterId: string): void {
    const later = this.#mutations.get(laterId);
    if (!later || later.verb === 'add') return;
    for (const change of [...earlierIds].flatMap((id) => (id === laterId ? [] : this.#partsOf(id)))) {
      if (change.rowId === later.rowId) this.#overrule(change, later.verb, later.values);
    }
  }

  #overrule(change: Change, verb: string, values: Values): void {
    const isSameThing =
      change.verb !== 'edit' || verb === 'delete' || Object.keys(change.values).some((name) => name in values);
    if (change.verb !== 'add' && isSameThing) this.#overruled.add(change);
  }

  #partsOf(id: string): Change[] {
    const own = this.#mutations.get(id);
    return (own && this.#byRow.get(own.rowId)?.filter((change) => change.id === id)) ?? [];
  }

  /** Holds every row that a write changed to the rule that no value is replaced unseen. */
  checkWritten(before: Rows, after: Rows): void {
    for (const [kind, rows] of Object.entries(after)) {
      for (const [id, row] of rows) {
        const was = before[kind]?.get(id);
        if (row === was) continue;
        this.#noteOutcomes(id, row);
        if (this.#spoiled.has(id)) continue;
        checkStepsSaw(row, (changeId) => this.#mutations.get(changeId));
        if (was) checkNoneDropped(was, row);
      }
    }
  }

  #noteOutcomes(id: string, row: Row): void {
    const steps = row.history ?? [];
    for (const change of this.#byRow.get(id) ?? []) {
      const index = steps.findIndex((step) => step.id === change.id);
      const step = change.verb === 'add' ? undefined : steps[index];
      if (step && !isApplied(change, row)) this.#refused.add(change);
      if (this.#refused.has(change) && change.verb !== 'add' && has(row, change.values)) this.#needless.add(change);
      if (!step) continue;
      const didNothing = !Object.keys(change.values).some((name) => name in (step.old ?? {}));
      if (didNothing && has(statesOf(row)[index + 1], change.values)) this.#needless.add(change);
      if (step.lost) continue;
      for (const { op, old } of steps.slice(index + 1)) if (old) this.#overrule(change, op, old);
    }
  }

  answered(item: Copies): void {
    for (const change of this.#heldBy(item)) this.#answered.add(change);
  }

  /** Excuses what a fault took from its victim, unless a copy is left somewhere. Anything lost earlier stays owed. */
  destroyed(victim: Copies, survivors: Copies[]): void {
    for (const change of this.#heldBy(victim)) {
      if (!survivors.some((copies) => this.#holds(copies, change))) this.#destroyed.add(change);
    }
  }

  spoiled(rowId: string): void {
    this.#spoiled.add(rowId);
  }

  /** `applied` must be true of the book, and a repeat must get the first outcome and do nothing. */
  checkReceipts(receipts: Receipt[], before: Rows, after: Rows): void {
    for (const { id, outcome } of receipts) {
      assertThat(this.#mutations.has(id), () => `mutation ${id} was sent, but never saved`);
      if (outcome === 'refused') this.refused(id, after);
      for (const change of this.#partsOf(id)) {
        if (!this.#spoiled.has(change.rowId)) this.#checkReceipt(change, outcome, before, after);
      }
      if (outcome !== 'later') this.outcomes.set(id, outcome);
    }
  }

  #checkReceipt(change: Change, outcome: string, before: Rows, after: Rows): void {
    const [was, row] = [before, after].map((rows) => rows[change.kind]?.get(change.rowId));
    const tookEffect = row !== undefined && isApplied(change, row);
    const first = this.outcomes.get(change.id);
    if (first) {
      assertThat(outcome === first, () => `${describe(change)} was ${first}, and on a repeat ${outcome}`);
      assertThat(
        !tookEffect || (was && isApplied(change, was)),
        () => `doubled: ${describe(change)} acted on a repeat`,
      );
    } else if (outcome === 'applied' && !tookEffect) {
      const index = row?.history?.findIndex(({ id }) => id === change.id) ?? -1;
      const isNeedless = row && wasEverSo(change, row, index < 0 ? was?.history?.length : index);
      assertThat(isNeedless, () => `${describe(change)} has a receipt, but is not in the book`);
      this.#needless.add(change);
    }
  }

  /** Every saved change is applied once or waits under Needs attention, and the book holds nothing else. */
  checkKept(book: Rows, attention: Copies): Outcomes {
    const counts = { applied: 0, attention: 0, answered: 0, needless: 0, destroyed: 0 };
    const server = Copies.ofRows(book);
    for (const change of this.#changes) {
      if (this.#holds(server, change)) counts.applied++;
      else if (this.#holds(attention, change)) counts.attention++;
      else if (this.#answered.has(change)) counts.answered++;
      else if (this.#needless.has(change) || (this.#refused.has(change) && this.#overruled.has(change)))
        counts.needless++;
      else if (this.#takesBack(change)) counts.needless++;
      else {
        const row = book[change.kind]?.get(change.rowId);
        const isExcused = this.#destroyed.has(change) || this.#spoiled.has(change.rowId);
        assertThat(isExcused, () => `lost: ${describe(change)}; the server has ${JSON.stringify(row)}`);
        counts.destroyed++;
      }
    }
    for (const rows of Object.values(book)) for (const [id, row] of rows) this.#checkAskedFor(id, row);
    return counts;
  }

  /** It only puts back what its sender saw before an earlier edit of theirs, and the book took neither. */
  #takesBack(change: Change): boolean {
    if (change.verb !== 'edit' || !this.#refused.has(change)) return false;
    const ofRow = this.#byRow.get(change.rowId) ?? [];
    return ofRow
      .slice(0, ofRow.indexOf(change))
      .filter((earlier) => earlier.verb === 'edit' && this.#refused.has(earlier) && this.#overruled.has(earlier))
      .some(({ saw, values }) => Object.keys(change.values).every((name) => name in values) && has(saw, change.values));
  }

  #checkAskedFor(id: string, row: Row): void {
    const steps = row.history ?? [];
    assertThat(
      new Set(steps.map((step) => step.id)).size === steps.length,
      () => `doubled: a step of ${JSON.stringify(row)}`,
    );
    for (const step of steps)
      assertThat(
        step.op === 'revive' || this.#mutations.has(step.id),
        () => `nobody saved ${step.id} of ${JSON.stringify(row)}`,
      );
    if (id === '' || this.#spoiled.has(id)) return;
    const isAskedFor = this.#changes.some(
      (change) => change.rowId === id && change.verb === 'add' && isApplied(change, row),
    );
    assertThat(isAskedFor, () => `doubled or made up: ${JSON.stringify(statesOf(row)[0])}`);
  }

  #heldBy(copies: Copies): Change[] {
    return this.#changes.filter((change) => this.#holds(copies, change));
  }

  #holds(copies: Copies, change: Change): boolean {
    return copies.names(change) || copies.copiesOf(change.rowId).some((row) => isApplied(change, row));
  }
}
