import { expect, test } from 'vitest';
import { closedDayChanges } from '../../ledger/entries/closed-days';
import { entriesOf } from './entries-of';

const CASH = { date: '2026-04-05', type: 'income', mode: 'cash', amountPaise: 101, createdAt: 'earlier' };

test.for([
  ['a corrected amount', { action: 'edit', typed: { amountPaise: 111 } }, [10]],
  ['a new note', { action: 'edit', typed: { note: 'atta' } }, []],
  ['a deletion', { action: 'delete' }, [-101]],
  ['an edit of a deleted entry', { action: 'edit', current: { ...CASH, deleted: true } }, [101]],
  ['an entry that was refused its id', { action: 'add', typed: { ...CASH, amountPaise: 50 } }, [50]],
])("using %s from Needs attention changes a closed day's cash by its own effect", ([, card, changes]) => {
  const { before, after } = entriesOf({ kind: 'entry', at: 'now', current: CASH, typed: {}, ...card }, {});
  const closed = closedDayChanges(before, after, [{ purpose: 'dayClose', date: CASH.date }]);
  expect(closed.map(({ changePaise }) => changePaise)).toEqual(changes);
});
