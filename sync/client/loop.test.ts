import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { systemClock } from './clock';
import { SyncFailure } from './failure';
import { SyncLoop } from './loop';

const synced = (stamp = 'same') => ({ result: 'synced', head: { version: 1, stamp }, deferred: 0 });
const failed = (retryAfterMs) => ({ result: 'failed', failure: new SyncFailure('busy', { retryAfterMs }) });
const after = (ms, changed) => () =>
  new Promise((resolve) => setTimeout(resolve, ms, { status: 200, text: JSON.stringify({ changed }) }));

/** Starts a loop whose passes end as `pass` says, and notes the second at which each began. */
function start(pass, nudge = after(25_000, false), options = {}) {
  const seconds = [];
  const ports = { clock: systemClock, random: () => 1, transport: { nudge } };
  const sync = async (passOptions) => pass(seconds.push(Date.now() / 1000), passOptions);
  return { seconds, loop: new SyncLoop({ ports, sync }, options) };
}

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

test('failures are retried with no tap, further and further apart, and a success starts the count again', async () => {
  const { seconds, loop } = start((pass) => (pass === 4 ? synced() : failed()));
  await vi.advanceTimersByTimeAsync(10_000);
  loop.wake();
  await vi.advanceTimersByTimeAsync(1500);
  expect(seconds).toEqual([0, 1, 3, 7, 10, 11]);
});

test('a wake cuts a backoff short, but not a Retry-After', async () => {
  const { seconds, loop } = start((pass) => failed(pass === 2 ? 20_000 : undefined));
  for (const ms of [500, 500]) {
    await vi.advanceTimersByTimeAsync(ms);
    loop.wake();
  }
  await vi.advanceTimersByTimeAsync(20_000);
  expect(seconds).toEqual([0, 0.5, 20.5]);
});

test('a save during a pass is sent straight after it', async () => {
  const { seconds, loop } = start(() => after(2000)().then(() => synced()));
  await vi.advanceTimersByTimeAsync(1000);
  loop.wake();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(seconds).toEqual([0, 2]);
});

test('when the network returns, a hanging request is given up at once and is no failure', async () => {
  const onConnection = vi.fn();
  const hang = (_, { signal }) => systemClock.sleep(60_000, signal).then(() => failed());
  const { seconds, loop } = start(hang, undefined, { onConnection });
  await vi.advanceTimersByTimeAsync(1000);
  loop.restart();
  await vi.advanceTimersByTimeAsync(1000);
  expect([seconds, onConnection.mock.calls]).toEqual([[0, 1], []]);
});

test('a nudge starts a pass at once, and a quiet server costs only the timer', async () => {
  const busy = start((pass) => synced(`stamp ${pass}`), after(12_500, true));
  const quiet = start(() => synced());
  await vi.advanceTimersByTimeAsync(310_000);
  expect(busy.seconds.slice(0, 3)).toEqual([0, 12.5, 25]);
  expect(quiet.seconds).toEqual([0, 300]);
});

test.each([
  ['is blocked', () => Promise.reject(new TypeError('blocked'))],
  ['always says yes', after(0, true)],
])('where the nudge %s, the loop polls and does not spin', async (_, nudge) => {
  const { seconds } = start(() => synced(), nudge);
  await vi.advanceTimersByTimeAsync(100_000);
  expect(seconds.map(Math.round)).toEqual([0, 0, 1, 3, 7, 15, 31, 61, 91]);
});

test('a hidden tab holds no nudge open, and a stopped loop does nothing more', async () => {
  const nudge = vi.fn();
  const { seconds, loop } = start(() => synced(), nudge, { listens: () => false });
  await vi.advanceTimersByTimeAsync(1000);
  await loop.stop();
  expect([seconds, nudge.mock.calls, vi.getTimerCount()]).toEqual([[0], [], 0]);
});

test("a clock an hour from the server's is reported, and one a minute off is not", async () => {
  const links = [];
  const pass = (_, { onReply }) => {
    [60_000, -3_600_000].forEach(onReply);
    return synced();
  };
  start(pass, undefined, { onConnection: (connection) => links.push(connection.clockWrong) });
  await vi.advanceTimersByTimeAsync(1);
  expect(links.slice(0, 2)).toEqual([false, true]);
});
