import { expect, test } from 'vitest';
import { ASHA, entryRow } from '../../data/testing/device';
import { DISCOUNT } from '../../ledger/testing/discount';
import { draftOf, isWorthKeeping, newDraft, partyOf, withCustomer, withNote, withType } from './entry-draft';

const switched = (draft) => ({
  ...draft,
  ...withType(draft, 'customer', draft.type === 'income' ? 'expense' : 'income'),
});

test.for([
  ['a discount', DISCOUNT],
  ['an opening advance', { type: 'income', mode: 'credit' }],
  ['a loan in cash', { type: 'expense', mode: 'cash' }],
  ['rent by UPI', { type: 'expense', mode: 'upi', category: 'Rent' }],
])('%s is as it was after its direction is switched, and switched back', ([, fields]) => {
  const draft = switched(switched(draftOf(entryRow(1, fields))));
  expect(draft).toMatchObject(fields);
  expect(isWorthKeeping(draft)).toBe(false);
});

test('goods on credit that are switched to Received take the usual mode and category of a receipt', () => {
  const draft = switched(draftOf(entryRow(1, { category: 'Groceries' })));
  expect(draft).toMatchObject({ type: 'income', mode: 'cash', category: 'General' });
});

test('a loan in cash is as it was after a move to a supplier and back', () => {
  const loan = draftOf(entryRow(1, { type: 'expense', mode: 'cash' }));
  const moved = { ...loan, ...withCustomer(loan, 'customer', 'mill', 'supplier') };
  expect(isWorthKeeping({ ...moved, ...withCustomer(moved, 'supplier', loan.customerId, 'customer') })).toBe(false);
});

test('an opening balance that only its note marks stays one under a new note', () => {
  const opening = draftOf(entryRow(1, { type: 'expense', mode: 'credit', note: 'Opening balance' }));
  expect(withNote(opening, 'customer', 'Old book')).toEqual({ note: 'Old book', category: 'Opening balance' });
});

test('a supplier is known for one before their row has been read, so the usual mode never changes on screen', () => {
  expect(partyOf(newDraft('income', { id: ASHA, kind: 'supplier' }), undefined)).toBe('supplier');
});
