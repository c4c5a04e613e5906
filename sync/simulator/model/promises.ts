import { Copies } from './copies';
import { hasMarkOf, markOf, NO_MARK } from './marks';
import { checkMarksSaw, checkMarksStand, checkNoneDropped, checkStepsSaw } from './replacements';
import {
  byField,
  changesOf,
  assertThat,
  describe,
  has,
  hasArrived,
  isApplied,
  statesOf,
  wasEverSo,
  type Change,
  type Held,
  type Mutation,
  type Row,
  type Rows,
  type Step,
  type Stored,
  type Values,
} from './rows';

type Fate = 'applied' | 'held' | 'attention' | 'answered' | 'declined' | 'needless' | 'destroyed';
export type Outcomes = Record<Fate, number>;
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
  /** The book took them, and refused the rest of their edit. The card has them too until the device sees the row. */
  #takenInPart = new Set<Change>();
  /** Someone who saw them has changed the same thing again. */
  #overruled = new Set<Change>();
  /** The row was already as they wanted it, or came to be once they were refused. */
  #needless = new Set<Change>();
  /** The owner met them under Needs attention, and discarded them or sent them anew. */
  #answered = new Set<Change>();
  /** They were held, and the shop's owner said no. */
  #declined = new Set<Change>();
  /** For a refused change, those that a handover sent in its place under new ids. */
  #standIns = new Map<Change, Change[]>();
  #destroyed = new Set<Change>();
  /** Rows whose true contents a rewind may have replaced with a damaged copy. */
  #spoiled = new Set<string>();

  get count(): number {
    return this.#mutations.size;
  }

  saved(change: Change): void {
    this.#changes.push(...this.#index(change));
  }

  #index(change: Change): Change[] {
    change.isMark =
      change.kind === 'entry' && Boolean(change.values.standingOrderId || this.#byRow.get(change.rowId)?.[0]?.isMark);
    if (!this.#mutations.has(change.id)) this.#mutations.set(change.id, change);
    const parts = byField(change);
    this.#byRow.set(change.rowId, [...(this.#byRow.get(change.rowId) ?? []), ...parts]);
    return parts;
  }

  /** It stands in only for those refused changes whose values it carries. */
  #handedOverAnew(mutation: Mutation): void {
    for (const part of changesOf(mutation).flatMap((change) => this.#index(change))) {
      for (const change of this.#changes.filter(({ rowId }) => rowId === part.rowId)) {
        const isCarried = change.isMark
          ? hasMarkOf(part.values, change)
          : has(part.values, change.values) && (this.#refused.has(change) || part.verb === 'add');
        if (isCarried) this.#standIns.set(change, [...(this.#standIns.get(change) ?? []), part]);
      }
    }
  }

  acceptedOver(id: string, seen: Values): void {
    const change = this.#mutations.get(id);
    if (change) change.acceptedOver = [...(change.acceptedOver ?? []), seen];
  }

  /** By a receipt, by a merge, or by the device itself. */
  refused(id: string, book: Rows): void {
    for (const change of this.#partsOf(id)) {
      const row = book[change.kind]?.get(change.rowId);
      if (row && isApplied(change, row) && !change.isMark) {
        this.#takenInPart.add(change);
        continue;
      }
      if (change.isMark && hasMarkOf(row, change)) this.#needless.add(change);
      this.#refused.add(change);
      if (change.verb !== 'add' && has(row, change.values)) this.#needless.add(change);
    }
  }

  /** A field that its device's row already had asks for nothing. Whichever change gave it that value is owed instead. */
  setAside(id: string, book: Rows, onDevice: Values | undefined): void {
    this.refused(id, book);
    for (const change of this.#partsOf(id))
      if (change.verb === 'edit' && !change.isMark && has(onDevice, change.values)) this.#needless.add(change);
  }

  /** Staff see a rewound book while what they offered is held. A refused value that it has is one that the book agreed with. */
  seenByStaff(book: Rows): void {
    for (const change of this.#refused) {
      if (change.verb !== 'add' && has(book[change.kind]?.get(change.rowId), change.values)) this.#needless.add(change);
    }
  }

  /** Only the last change is owed a question. `earlierIds` are those that the device of the later change held. */
  followed(earlierIds: Iterable<string>, laterId: string): void {
    const later = this.#mutations.get(laterId);
    if (!later || (later.verb === 'add' && !later.isMark)) return;
    for (const change of [...earlierIds].flatMap((id) => (id === laterId ? [] : this.#partsOf(id)))) {
      if (change.rowId !== later.rowId) continue;
      // After a rewind has dropped its receipt, it is a field on a card like any other.
      const isOnlyOnCard = this.#takenInPart.has(change) && !this.outcomes.has(change.id);
      const isSetAgain = Object.keys(change.values).every((name) => name in later.values);
      if (change.isMark || (isOnlyOnCard && isSetAgain)) this.#needless.add(change);
      else this.#overrule(change, later.verb, later.values);
    }
  }

  /** A merge turned down a whole copy of a delivery. Its marks are owed no question if its device has made another since. */
  markedAnew(copy: Row, laterId: string): void {
    const later = this.#mutations.get(laterId);
    if (!later?.isMark || later.rowId !== copy.id || later.verb !== 'edit' || !('deleted' in later.values)) return;
    if (copy.history?.some(({ id }) => id === laterId)) return;
    const ofRow = this.#byRow.get(later.rowId) ?? [];
    for (const change of ofRow.slice(0, ofRow.indexOf(later))) if (isApplied(change, copy)) this.#needless.add(change);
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

  /** After every write. A held mutation stops waiting only if it is `declined`, or is in the book. */
  checkWritten(before: Stored, after: Stored, declined: Held[] = []): void {
    for (const { id, mutation } of after.held.values()) {
      if (!mutation || before.held.has(id)) continue;
      if (!this.#mutations.has(id)) this.#handedOverAnew({ ...mutation, id });
      this.outcomes.set(id, 'held');
    }
    this.#checkRows(before.rows, after.rows);
    for (const held of before.held.values()) {
      if (after.held.has(held.id)) continue;
      if (declined.includes(held)) this.#noteDeclined(held, after.rows);
      else if (held.mutation && this.outcomes.delete(held.id))
        this.checkReceipts([{ id: held.id, outcome: 'applied' }], before, after);
    }
  }

  /** Of an offered row, only what the book lacks is declined. */
  #noteDeclined(held: Held, book: Rows): void {
    if (held.mutation) this.outcomes.set(held.id, 'refused');
    for (const change of this.#heldBy(Copies.ofHeld([held]))) {
      const row = book[change.kind]?.get(change.rowId);
      if (!row || !isApplied(change, row)) this.#declined.add(change);
    }
  }

  /** No value is replaced unseen. */
  #checkRows(before: Rows, after: Rows): void {
    for (const [kind, rows] of Object.entries(after)) {
      for (const [id, row] of rows) {
        const was = before[kind]?.get(id);
        if (row === was) continue;
        this.#noteOutcomes(id, row);
        if (this.#spoiled.has(id)) continue;
        (row.standingOrderId && kind === 'entry' ? checkMarksSaw : checkStepsSaw)(row, (changeId) =>
          this.#mutations.get(changeId),
        );
        if (was) checkNoneDropped(was, row);
        this.#checkMarksStand(row);
      }
    }
  }

  #checkMarksStand(row: Row | undefined): void {
    const saved = this.#byRow.get(row?.id ?? '') ?? [];
    if (row?.id && saved[0]?.isMark && !this.#spoiled.has(row.id))
      checkMarksStand(row, saved, ({ id }) => this.outcomes.get(id) === 'applied');
  }

  #noteOutcomes(id: string, row: Row): void {
    const steps = row.history ?? [];
    for (const change of this.#byRow.get(id) ?? []) {
      if (change.isMark) {
        this.#noteMark(change, row);
        continue;
      }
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

  /** A mark is owed no longer once the book has agreed with it after refusing it, or has taken it and then another. */
  #noteMark(change: Change, row: Row): void {
    const isThere = hasMarkOf(row, change);
    const isReplaced = !isThere && this.outcomes.get(change.id) === 'applied';
    if (isReplaced || (isThere && this.#refused.has(change))) this.#needless.add(change);
  }

  /** Equal marks are one entry, so a mark is applied if the day has it, or has had it from this very change. */
  #checkMarkApplied(change: Change, was: Row | undefined, row: Row | undefined): void {
    const isUndo = markOf(change.values) === NO_MARK && change.verb === 'edit';
    const isOwn = row && (hasArrived(change, row) || row.history?.some(({ id }) => id === change.id));
    const isSo = row && wasEverSo(change, row, isOwn ? 0 : was?.history?.length);
    assertThat(
      isSo || isUndo,
      () => `unseen: ${describe(change)} has a receipt, but the book has ${JSON.stringify(row)}`,
    );
    if (isUndo || !hasMarkOf(row, change)) this.#needless.add(change);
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

  /** What a handover says that it has received is held, or was decided before, or else is in the book. */
  checkReceived(ids: string[], before: Stored, after: Stored): void {
    const others = ids.filter((id) => this.#mutations.has(id) && !this.outcomes.has(id));
    this.checkReceipts(
      others.map((id) => ({ id, outcome: 'applied' })),
      before,
      after,
    );
  }

  /** `applied` and `held` must be true, and a repeat must get the first outcome and do nothing. */
  checkReceipts(receipts: Receipt[], { rows: before }: Stored, { rows: after, held }: Stored): void {
    for (const { id, outcome } of receipts) {
      assertThat(held.has(id) === (outcome === 'held'), () => `${id} is ${outcome}, against the list of held changes`);
      assertThat(this.#mutations.has(id), () => `mutation ${id} was sent, but never saved`);
      if (outcome === 'refused') this.refused(id, after);
      for (const change of this.#partsOf(id)) {
        if (!this.#spoiled.has(change.rowId)) this.#checkReceipt(change, outcome, before, after);
      }
      if (outcome !== 'later') this.outcomes.set(id, outcome);
      this.#checkMarksStand(after.entry?.get(this.#mutations.get(id)?.rowId ?? ''));
    }
  }

  #checkReceipt(change: Change, outcome: string, before: Rows, after: Rows): void {
    const [was, row] = [before, after].map((rows) => rows[change.kind]?.get(change.rowId));
    const tookEffect = row !== undefined && isApplied(change, row);
    const first = this.outcomes.get(change.id);
    if (change.isMark && !first && outcome === 'applied') return this.#checkMarkApplied(change, was, row);
    if (first) {
      assertThat(outcome === first, () => `${describe(change)} was ${first}, and on a repeat ${outcome}`);
      assertThat(
        !tookEffect || change.isMark || (was && isApplied(change, was)),
        () => `doubled: ${describe(change)} acted on a repeat`,
      );
    } else if (outcome === 'applied' && !tookEffect) {
      const index = row?.history?.findIndex(({ id }) => id === change.id) ?? -1;
      const isNeedless = row && wasEverSo(change, row, index < 0 ? was?.history?.length : index);
      assertThat(isNeedless, () => `${describe(change)} has a receipt, but is not in the book`);
      this.#needless.add(change);
    }
  }

  /** Every saved change is applied once, is held or waits under Needs attention, and the book has nothing else. */
  checkKept({ rows: book, held }: Stored, attention: Copies): Outcomes {
    const counts = { applied: 0, held: 0, attention: 0, answered: 0, declined: 0, needless: 0, destroyed: 0 };
    const [server, waiting] = [Copies.ofRows(book), Copies.ofHeld(held.values())];
    for (const change of this.#changes) {
      if (this.#holds(server, change)) counts.applied++;
      else if (this.#holds(waiting, change)) counts.held++;
      else if (this.#holds(attention, change)) counts.attention++;
      else if (this.#answered.has(change)) counts.answered++;
      else if (this.#declined.has(change)) counts.declined++;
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
    // A mark that comes in a copy of another origin gets a new id.
    const isSavedMark = ({ at }: Step) => this.#byRow.get(id)?.some((change) => change.isMark && change.at === at);
    for (const step of steps)
      assertThat(
        step.op === 'revive' || this.#mutations.has(step.id) || isSavedMark(step),
        () => `nobody saved ${step.id} of ${JSON.stringify(row)}`,
      );
    // A cheque's entry is held to its cheque.
    if (id === '' || row.chequeId || this.#spoiled.has(id)) return;
    const isAskedFor = this.#byRow
      .get(id)
      ?.some((change) => change.verb === 'add' && has(statesOf(row)[0], change.values));
    assertThat(isAskedFor, () => `doubled or made up: ${JSON.stringify(statesOf(row)[0])}`);
  }

  #heldBy(copies: Copies): Change[] {
    return this.#changes.filter((change) => this.#holds(copies, change));
  }

  #holds(copies: Copies, change: Change): boolean {
    if (copies.names(change) || copies.copiesOf(change.rowId).some((row) => isApplied(change, row))) return true;
    return this.#standIns.get(change)?.some((standIn) => this.#holds(copies, standIn)) ?? false;
  }
}
