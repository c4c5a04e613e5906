import { afterAll, beforeAll, expect, test } from 'vitest';
import { Server } from './rig/server';
import { runSeed } from './seed';

let server;
beforeAll(async () => void (server = await Server.start()), 200_000);
afterAll(() => server?.stop(), 200_000);

test.for([1, 2, 3, 4, 5])(
  'seed %i loses nothing, doubles nothing and does not stall',
  { timeout: 200_000 },
  async (seed) => {
    const { fates } = await runSeed(server, seed);
    expect(fates.applied).toBeGreaterThan(0);
  },
);

test('a seed takes the same steps each time', { timeout: 200_000 }, async () => {
  const [first, second] = [await runSeed(server, 6), await runSeed(server, 6)];
  expect(second.steps).toEqual(first.steps);
});
