import { expect, test, vi } from 'vitest';

vi.stubGlobal('localStorage', { getItem: () => null });
vi.stubGlobal('window', new EventTarget());
const { ALL_ACTIVITY, listActivity } = await import('./activity');

const at = (minute) => new Date(Date.UTC(2026, 3, 1, 0, minute)).toISOString();
// Newest first. One change was timed by a clock that was behind.
const ofBook = Array.from({ length: 70 }, (_, i) => ({ version: 70 - i, arrivedAt: at(i === 30 ? 0 : 300 - 3 * i) }));
const ofAccount = Array.from({ length: 55 }, (_, i) => ({ id: String(55 - i), at: at(299 - 4 * i), target: '' }));

vi.stubGlobal('fetch', async (address) => {
  const { pathname, searchParams } = new URL(address, 'https://bahi.example');
  const below = Number(searchParams.get('cursor') || Infinity);
  const events = (pathname === '/api/activity' ? ofBook : ofAccount).filter(
    ({ id, version }) => (version ?? id) < below,
  );
  return Response.json(events.slice(0, Number(searchParams.get('limit'))));
});

async function listAll(filter) {
  let page = { events: [], hasMore: true };
  while (page.hasMore) page = await listActivity({ ...ALL_ACTIVITY, ...filter }, page.events);
  return page.events;
}

test("the book's changes and the login's events make one list, in which paging skips and repeats nothing", async () => {
  const events = await listAll({});
  expect(events.slice(0, 4)).toEqual([ofBook[0], ofAccount[0], ofBook[1], ofAccount[1]]);
  expect([events.filter(({ version }) => version), events.filter(({ id }) => id)]).toEqual([ofBook, ofAccount]);
});

test('a filter that only one of the lists can meet leaves the other out', async () => {
  expect(await listAll({ kind: 'account' })).toEqual(ofAccount);
  expect(await listAll({ customerId: 'someone' })).toEqual(ofBook);
});
