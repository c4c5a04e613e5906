import { readMeta } from '../../pwa/src/data/store/tables';
import { Copies } from './model/copies';
import { Promises } from './model/promises';
import { Random } from './random';
import type { Restore } from './rig/database';
import { Device } from './rig/device';
import { copiesIn, takeImage } from './rig/disk';
import type { Server } from './rig/server';
import { Shop } from './rig/shop';
import { Timeline } from './rig/timeline';

// Years before any real clock, so that rows timed by the server always sort after those timed by devices.
const START = Date.UTC(2022, 2, 31, 18);

/** One shop, its devices, and the model's record of what they were promised. */
export class World {
  readonly shop: Shop;
  readonly random: Random;
  readonly timeline: Timeline;
  readonly promises = new Promises();
  readonly devices: Device[] = [];
  readonly steps: string[] = [];
  readonly faults: Record<string, number> = {};
  /** Rows that were altered in some device's storage. */
  readonly altered = new Set<string>();
  /** The share of stored replies after which the device's screen is checked. */
  checkRate = 1;
  /** The faults have stopped. */
  isCalm = false;
  exchanges = 0;
  looks = 0;
  #start: number;
  #marks = 0;

  static async open(server: Server, seed: number, start = START): Promise<World> {
    return new World(await Shop.open(server), seed, start);
  }

  private constructor(shop: Shop, seed: number, start: number) {
    this.shop = shop;
    this.random = new Random(seed);
    this.timeline = new Timeline((this.#start = start));
  }

  async addDevice(): Promise<Device> {
    const device = new Device(this, String.fromCharCode(65 + this.devices.length));
    this.devices.push(device);
    await device.book.claim(this.shop.owner);
    return device;
  }

  /** A text that nobody has typed before, so that no change can pass for another. */
  mark(): string {
    return `m${++this.#marks}`;
  }

  log(step: string): void {
    this.steps.push(`${((this.timeline.now - this.#start) / 1000).toFixed(3).padStart(9)}  ${step}`);
  }

  fault(name: string, detail = ''): void {
    this.faults[name] = (this.faults[name] ?? 0) + 1;
    this.log(`FAULT ${name}${detail && `: ${detail}`}`);
  }

  /** Ends the run from inside a device, whose own code would catch a throw. */
  fail = (error: unknown): void => void this.timeline.after(0, () => Promise.reject(error));

  /** Takes a dump, and gives the way to rewind to it. */
  async dump(
    take = (): Promise<Restore> => this.shop.server.database.dumpShop(this.shop.owner.shopId),
  ): Promise<Restore> {
    const [restore, outcomes] = [await take(), new Map(this.promises.outcomes)];
    this.log(`the database is dumped at version ${this.shop.head.version}`);
    return async () => {
      const held = Copies.ofRows(this.shop.rows);
      await restore();
      await this.shop.read();
      this.fault('database rewound', `to version ${this.shop.head.version}`);
      this.promises.outcomes = new Map(outcomes);
      this.promises.destroyed(held, await this.everyCopy({ afterRewind: true }));
      for (const id of this.altered) this.promises.spoiled(id);
    };
  }

  /** A reply from before a rewind can still license a wipe after it, so a device about to wipe may not count. */
  async everyCopy({ afterRewind = false } = {}): Promise<Copies[]> {
    const copies = [Copies.ofRows(this.shop.rows)];
    for (const { book, isLeaving } of this.devices) {
      const mayWipe = isLeaving || (await readMeta(book.db, 'sync'))?.repair === 'due';
      if (!(afterRewind && mayWipe)) copies.push(copiesIn(await takeImage(book)));
    }
    return copies;
  }

  close(): void {
    for (const device of this.devices) {
      device.kill();
      device.book.db.close();
    }
  }
}
