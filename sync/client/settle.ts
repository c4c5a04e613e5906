import { recordReceipts, withoutReceipt, type OutboxItem, type Verdict } from './outbox';
import type { Ports, StoreStep } from './ports';
import type { Plan } from './request';
import { afterPage, afterRewind, type SyncState } from './state';
import type { Page, SyncReply } from './wire';

/** The item that made the server reject whole requests. */
type Culprit = { key: string; code: string } | null;

export type Settled = {
  state: SyncState;
  outbox: OutboxItem[];
  /** The mutations that must wait for another pass. */
  putOff: string[];
};

/**
 * Stores a reply in one transaction. It gives null and stores nothing if the state has moved since the request was
 * built, so an older copy never replaces a newer one, however many tabs are sending.
 */
export function settle({ store, clock }: Ports, plan: Plan, reply: SyncReply, culprit: Culprit) {
  return store.transaction('write', async (step): Promise<Settled | null> => {
    // The whole state is compared, since a copy that was wiped and filled again repeats its turns.
    if (JSON.stringify(await step.readState()) !== JSON.stringify(plan.state)) return null;
    let settled: Settled;
    if (reply.rewound) settled = await startRecovery(step, plan.state, store.shopId);
    else if (plan.offer) settled = await storeOffer(step, plan.state, plan.offer, reply, culprit);
    else settled = await storePage(step, plan, reply, culprit, clock.now());
    await step.writeState(settled.state);
    return settled;
  });
}

async function startRecovery(step: StoreStep, state: SyncState, shopId: string): Promise<Settled> {
  const outbox = (await step.readOutbox()).map(withoutReceipt);
  await step.updateOutbox(outbox);
  return { state: afterRewind(state, shopId), outbox, putOff: [] };
}

async function storeOffer(
  step: StoreStep,
  state: SyncState,
  { rows, first, upTo }: NonNullable<Plan['offer']>,
  reply: Page,
  culprit: Culprit,
): Promise<Settled> {
  const byName = new Map(rows.map((offered) => [`${offered.kind} ${offered.id}`, offered]));
  const refusals = (reply.notTaken ?? []).flatMap((reason) => {
    const offered = byName.get(`${reason.kind} ${reason.id}`);
    return offered ? [{ offered, reason }] : [];
  });
  let last = rows.at(-1);
  if (first && culprit?.key === first.position) {
    refusals.push({ offered: first, reason: { kind: first.kind, id: first.id, code: culprit.code } });
    last = first;
  }
  await step.keepNotTaken(refusals, upTo === undefined ? rows : []);

  let { recovery } = state;
  if (recovery && !first) recovery = { ...recovery, offered: recovery.offered + 1, position: null };
  if (recovery && last) {
    const goesOn = upTo !== undefined && refusals.every(({ reason }) => reason.changeId);
    const { sources, offered } = recovery;
    recovery = goesOn ? { ...recovery, changesSent: upTo } : { sources, offered, position: last.position };
  }
  return { state: { ...state, turn: state.turn + 1, seen: reply.head, recovery }, outbox: [], putOff: [] };
}

async function storePage(step: StoreStep, plan: Plan, reply: Page, culprit: Culprit, now: number): Promise<Settled> {
  const state = afterPage(plan.state, reply);
  const isFirstPage = plan.request.cursor === null;
  const complete = reply.atHead === true && !reply.filling;

  // This reply has just confirmed `seen`, so the server holds all that the copy ever did.
  if (plan.state.repair === 'due') {
    await step.wipeRows();
    state.balances = 'unknown';
  }
  const rows = reply.rows ?? {};
  if (isFirstPage || Object.keys(rows).length > 0) state.edition++;
  await step.storeRows(rows);

  const receipts: Verdict[] = [...(reply.receipts ?? [])];
  if (culprit) receipts.push({ id: culprit.key, outcome: 'later', code: culprit.code, blamed: true });
  const outbox = await recordReceipts(step, receipts, { rowsArrived: complete, now });

  if (state.balances !== 'copy') {
    if (isFirstPage || complete) await step.dropBalances();
    if (!complete) await step.storeBalances(reply.balances ?? []);
    // An item that this request lacked may have reached the server before the fill began, and the figures would count
    // it with neither a receipt nor a row here to say so. Once all have receipts, the feed brings any later row.
    const isProven = !isFirstPage && state.balances === 'server';
    const mayCountTwice = !isProven && outbox.some((item) => !item.applied && !item.later);
    state.balances = complete ? 'copy' : reply.atHead && !mayCountTwice ? 'server' : 'unknown';
  }
  if (complete) {
    state.recovery = null;
    await step.dropMetWishes();
  }

  return { state, outbox, putOff: receipts.filter(({ outcome }) => outcome === 'later').map(({ id }) => id) };
}
