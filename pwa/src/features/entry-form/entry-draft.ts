import { newId } from '../../data/ids';
import { draftKey } from '../../data/tab';
import { CATEGORIES, DEFAULT_CATEGORY } from '../../ledger/categories';
import { defaultMode } from '../../ledger/modes';
import { plainRupees } from '../../ledger/money';
import type { Customer, CustomerKind, Entry, EntryType, Mode } from '../../ledger/rows';

export const PANEL_DRAFT = draftKey('entry-panel');

/** An entry being typed. */
export interface EntryDraft {
  /** Made when the form opens, so that two taps on Save are one entry. */
  id: string;
  /** The entry being changed, as it stood when the form opened. */
  editing?: Entry;
  type: EntryType;
  /** As typed: a sum on the keypad, or the text of an amount field. */
  amount: string;
  customerId: string;
  /** Their kind when they were chosen, which gives the usual mode until their row has been read. */
  customerKind?: CustomerKind;
  /** Opened from the customer's own page, where there is no one else to choose. */
  customerFixed: boolean;
  note: string;
  category: string;
  /** Empty until chosen, so that it follows the type and the customer. */
  mode: Mode | '';
  /** Empty for whichever day it is when Save is pressed. */
  date: string;
}

export type Party = Pick<Customer, 'id' | 'kind'>;

/** Empty for the shop's own entries. Undefined only while the customer of an entry being changed is read. */
export function kindOf(draft: EntryDraft, customer: Party | null | undefined): CustomerKind | '' | undefined {
  return draft.customerId === '' ? '' : (customer?.kind ?? draft.customerKind);
}

export function newDraft(type: EntryType = 'income', customer?: Party): EntryDraft {
  return {
    id: newId(),
    type,
    amount: '',
    customerId: customer?.id ?? '',
    customerKind: customer?.kind,
    customerFixed: customer !== undefined,
    note: '',
    category: DEFAULT_CATEGORY,
    mode: '',
    date: '',
  };
}

export function draftOf(editing: Entry): EntryDraft {
  const { id, type, customerId, note, category, mode, date } = editing;
  const amount = plainRupees(editing.amountPaise);
  return { id, editing, type, amount, customerId, customerFixed: false, note, category, mode, date };
}

/** Whether closing the form would throw typing away. */
export function isWorthKeeping(draft: EntryDraft): boolean {
  if (!draft.editing) return draft.amount !== '' || draft.note !== '';
  return JSON.stringify({ ...draft, customerKind: undefined }) !== JSON.stringify(draftOf(draft.editing));
}

/** Switching between Given and Received drops a category or a mode that only suited the other. */
export function withType(draft: EntryDraft, type: EntryType, customer: Party | null | undefined): Partial<EntryDraft> {
  // Switching back undoes that, or a discount would come back as cash received, and a loan in cash as goods.
  if (type === draft.editing?.type) return { type, category: draft.editing.category, mode: draft.editing.mode };
  const suitedOnlyTheOther =
    CATEGORIES[draft.type].includes(draft.category) && !CATEGORIES[type].includes(draft.category);
  return {
    type,
    category: suitedOnlyTheOther ? DEFAULT_CATEGORY : draft.category,
    mode: draft.mode === defaultMode(draft.type, kindOf(draft, customer) ?? '') ? '' : draft.mode,
  };
}
