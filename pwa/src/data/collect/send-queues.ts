// Where each queue of messages has got to. It is this device's own, and no part of the book.
import { NEW_QUEUE, withoutSteps, withSteps, type SendQueue, type Step } from '../../ledger/collect/send-queue';
import { addDays } from '../../ledger/dates';
import { today, type WriteTx } from '../store/queue';
import { sharedQuery, useSharedQuery } from '../store/shared-query';
import { readMeta, writeMeta } from '../store/tables';
import { noteContact } from './collecting';

/** A day's reminders are forgotten with the day. */
const keptDays = (name: string) => (name.startsWith('reminders') ? 0 : 62);

const everyQueue = sharedQuery((book) => book.read(async (tables) => (await readMeta(tables, 'sendQueues')) ?? {}));

/** By name. */
export const useSendQueues = () => useSharedQuery(everyQueue);

export async function changeQueue(tx: WriteTx, name: string, change: (queue: SendQueue) => Partial<SendQueue>) {
  const on = today(tx);
  const stored = (await readMeta(tx.tables, 'sendQueues')) ?? {};
  const recent = Object.entries(stored).filter(([key, queue]) => queue && queue.on >= addDays(on, -keptDays(key)));
  const queue = stored[name] ?? NEW_QUEUE;
  await writeMeta(tx.tables, 'sendQueues', {
    ...Object.fromEntries(recent),
    [name]: { ...queue, ...change(queue), on },
  });
}

/** Moves past someone. A draft that was opened goes into their log too. */
export async function takeStep(tx: WriteTx, name: string, step: Step): Promise<void> {
  await changeQueue(tx, name, (queue) => withSteps(queue, [step]));
  if (step.way !== 'skipped' && step.way !== 'server') await noteContact(tx, step.id, step.way);
}

/** Puts people back in the queue. */
export const takeBack = (tx: WriteTx, name: string, steps: Step[]) =>
  changeQueue(tx, name, (queue) => withoutSteps(queue, steps));
