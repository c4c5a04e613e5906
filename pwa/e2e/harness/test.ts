import { test as base, expect } from '@playwright/test';
import { holdToasts, keepClearOfMidnight } from './clock';
import { startDevice, type Device, type DeviceOptions } from './device';
import { startServer, type Server } from './server';
import { openShop, type Shop } from './shop';

interface TestFixtures {
  /** With any, the test has a server of its own. As a worker's option, it would cost a new worker and browser too. */
  serverFlags: string;
  oneDay: void;
  server: Server;
  /** A new shop, onboarded and on the free plan. */
  shop: Shop;
  /** A device that has never opened the app. */
  newDevice(options?: DeviceOptions): Promise<Device>;
  /** A device logged in to `shop`, synced, and showing `path`. */
  open(path: string, options?: DeviceOptions): Promise<Device>;
}

export const test = base.extend<TestFixtures, { sharedServer(): Promise<Server> }>({
  serverFlags: ['', { option: true }],

  oneDay: [({}, provide) => keepClearOfMidnight().then(provide), { auto: true }],

  // It starts only when asked for, since an installed binary has one data directory for all its servers.
  sharedServer: [
    async ({}, provide) => {
      let server: Server | undefined;
      await provide(async () => (server ??= await startServer()));
      await server?.stop();
    },
    { scope: 'worker' },
  ],

  server: async ({ sharedServer, serverFlags }, provide) => {
    if (!serverFlags) return provide(await sharedServer());
    const server = await startServer(['serve', ...serverFlags.split(' ')]);
    await provide(server);
    await server.stop();
  },

  baseURL: ({ server }, provide) => provide(server.url),

  context: ({ context }, provide) => holdToasts(context).then(() => provide(context)),

  shop: async ({ server }, provide) => provide(await openShop(server.url)),

  newDevice: async ({ browser, server }, provide) => {
    const devices: Device[] = [];
    await provide(async (options) => {
      const device = await startDevice(browser, server.url, options);
      devices.push(device);
      return device;
    });
    await Promise.all(devices.map((device) => device.stop()));
    expect(devices.flatMap((device) => device.crashes)).toEqual([]);
  },

  open: ({ newDevice, shop }, provide) =>
    provide(async (path, options) => {
      const device = await newDevice(options);
      await device.open(shop, path);
      return device;
    }),
});
