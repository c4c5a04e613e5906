import { declarationOf, KINDS } from '../../../pwa/src/ledger/kinds/kinds';
import { readAttention } from '../../../pwa/src/data/attention/attention';
import type { Book } from '../../../pwa/src/data/store/book';
import { save, type WriteTx } from '../../../pwa/src/data/store/queue';
import type { Refusal, Tables } from '../../../pwa/src/data/store/tables';
import { errorCode } from '../../../pwa/src/ledger/bahi-error';
import { markOf, NO_MARK } from '../model/marks';
import { assertThat, changesOf, describe, type Mutation, type Values } from '../model/rows';
import type { Device } from '../harness/device';
import type { Screen } from '../screen';
import type { World } from '../world';

/** One press of Save. */
export type Save<T = unknown> = {
  /** What the form stores before the press. */
  before?(book: Book): Promise<unknown>;
  write(tx: WriteTx): Promise<T>;
  /** The row and values that the first queued mutation must carry. Left out where queuing nothing may be right. */
  typed?: { rowId: string; values: Values };
  /** The row as the screen showed it. Without it, the model goes by what the mutation says that it saw. */
  saw?: Values | null;
  /** The most mutations that it may queue, if not one. */
  most?: number;
  /** Called once it is on the disk. */
  saved?(result: T): void;
};

/** Chooses something to do from what is on a screen, or nothing if the screen offers no way to. */
export type Action = (world: World, screen: Screen) => Save | undefined;

/** A held change is among them, since a rewind sends it back to the outbox, ahead of what was typed after it. */
async function readWaiting({ outbox, held, attention }: Tables): Promise<Mutation[]> {
  const asMutation = ({ id, kind, action, rowId, typed }: Refusal) => ({
    id,
    name: `${kind}.${action}`,
    args: { id: rowId, fields: typed },
  });
  const asked = (await held.toArray()).filter(({ status }) => status === 'waiting');
  return [
    ...[...asked, ...(await outbox.toArray())].map(({ mutation }) => mutation),
    ...(await attention.toArray()).map(asMutation),
  ];
}

/** Saves through the real commands, and records with the model whatever was committed. */
export async function perform<T>(world: World, device: Device, planned: Save<T>, tab = device.tab): Promise<T> {
  if (planned.before) await planned.before(tab.book);
  const { result, earlier, waiting, hasConflict, asksOwner, cards } = await save(tab.book, async (tx) => ({
    earlier: new Set((await readWaiting(tx.tables)).map(({ id }) => id)),
    result: await planned.write(tx),
    waiting: await readWaiting(tx.tables),
    hasConflict: tx.hasConflict,
    asksOwner: tx.asksOwner,
    cards: tx.hasConflict ? await readAttention(tx.tables) : [],
  }));
  const queued = waiting.filter(({ id }) => !earlier.has(id));
  const changes = queued.flatMap(changesOf);
  const clashId = hasConflict ? queued.at(-1)?.id : undefined;
  assertThat(
    queued.length <= (planned.most ?? 1) + Number(clashId !== undefined),
    () => `doubled: one save queued ${changes.map(describe).join(' and ')}`,
  );
  if (planned.typed) {
    const [first] = changes;
    assertThat(
      first?.rowId === planned.typed.rowId,
      () => `lost: ${JSON.stringify(planned.typed)} was saved, but not queued`,
    );
    for (const [name, value] of Object.entries(planned.typed.values)) {
      (changes.find(({ values }) => name in values) ?? first).values[name] = value;
    }
  }
  for (const change of changes) {
    world.log(
      `${device.name} ${change.id === clashId ? 'sets aside' : asksOwner ? 'asks for' : 'saves'} ${describe(change)}`,
    );
    world.saved(
      planned.saw && change.rowId === (planned.saw.id ?? '') ? { ...change, saw: planned.saw } : change,
      device.signIn.member,
    );
    world.promises.followed(earlier, change.id);
    if (change.verb === 'add') device.screen.owed.add(change.rowId);
    if (change.values.quantityMilli === '' && markOf(change.values) === NO_MARK)
      device.screen.owed.delete(change.rowId);
  }
  const card = cards.find(({ rowId }) => rowId === changes.find(({ id }) => id === clashId)?.rowId);
  if (clashId) world.promises.setAside(clashId, world.shop.rows, card?.current ?? undefined);
  planned.saved?.(result);
  tab.loop?.wake();
  return result;
}

const STALE_SCREEN = ['entry_deleted', 'merge_kinds_differ', ...KINDS.map((kind) => declarationOf(kind).notFound)];
const NOT_FOR_THIS_BILL = [
  'entry_of_cheque',
  'entry_of_invoice',
  'invoice_cancelled',
  'invoice_credited',
  'credit_too_large',
  'bad_payment',
  'refund_too_large',
  'invoice_corrected',
  'paid_too_early',
  'entry_of_purchase',
  'purchase_cancelled',
  'purchase_returned',
  'return_too_large',
  'purchase_corrected',
];

/**
 * A save may fail in the open, with nothing promised: on a stale screen, a full disk, a damaged copy or a dying tab,
 * or if only half of it is within the member's role.
 */
export async function attempt(world: World, device: Device, planned: Save, tab = device.tab): Promise<void> {
  try {
    await perform(world, device, planned, tab);
  } catch (error) {
    const code = errorCode(error);
    const isStorageToBlame = code === 'storage_failed' && (device.isDamaged || !tab.isAlive);
    const isRoleToBlame = code === 'needs_manager' && device.signIn.member.role !== 'owner';
    const isExpected = [...STALE_SCREEN, ...NOT_FOR_THIS_BILL, 'disk_full', 'still_downloading'].includes(code);
    if (!isExpected && !isStorageToBlame && !isRoleToBlame) throw error;
    world.log(`${device.name} cannot save: ${code}`);
  }
}
