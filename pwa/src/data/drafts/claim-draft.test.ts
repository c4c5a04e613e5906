import { expect, test } from 'vitest';
import { claimDraft } from './claim-draft';
import { deviceWith } from '../testing/device';

async function bookWith(drafts) {
  const { book } = await deviceWith();
  for (const [key, draft] of Object.entries(drafts)) await book.db.drafts.put(draft, key);
  return book;
}
const tabs = (open, beforeReload = null) => ({ open: async () => open, beforeReload });

test('a second tab does not get the draft of one that is open', async () => {
  const book = await bookWith({ 'entry a': '77' });
  expect(await claimDraft(book, 'entry b', tabs(['a', 'b']))).toBeUndefined();
  expect(await claimDraft(book, 'entry a', tabs(['a', 'b']))).toBe('77');
});

test('the draft of a closed tab goes to one tab only, even when two ask at once', async () => {
  const book = await bookWith({ 'entry a': '77' });
  const claims = await Promise.all(['entry b', 'entry c'].map((key) => claimDraft(book, key, tabs(['b', 'c']))));
  expect(claims).toEqual(['77', undefined]);
  expect(await book.db.drafts.toCollection().primaryKeys()).toEqual(['entry b']);
});

test('a reloaded tab resumes its own draft, and leaves those of other tabs and forms', async () => {
  const book = await bookWith({ 'entry a': '77', 'entry b': '770', 'entry-panel b': '5' });
  expect(await claimDraft(book, 'entry c', tabs(['c'], 'b'))).toBe('770');
  expect(await book.db.drafts.toCollection().primaryKeys()).toEqual(['entry a', 'entry c', 'entry-panel b']);
});

test('a draft stored by release 0.1.0 resumes', async () => {
  const book = await bookWith({ 'new-customer': { name: 'Mohan' } });
  expect(await claimDraft(book, 'new-customer a', tabs(['a']))).toEqual({ name: 'Mohan' });
});
