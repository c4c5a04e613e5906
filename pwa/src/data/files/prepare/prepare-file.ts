import { BahiError } from '../../../ledger/bahi-error';
import { limiter } from '../../limiter';
import type { PreparedFile } from '../kept-file';
import type { Outcome } from './prepare.worker';

/** A worker that the system ends says nothing, and the files behind it must not wait for ever. */
const GIVE_UP_MS = 120_000;

/** Each file has a worker of its own, whose end gives the memory back at once. */
async function inWorker(file: File): Promise<PreparedFile> {
  const worker = new Worker(new URL('./prepare.worker.ts', import.meta.url), { type: 'module' });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const outcome = await new Promise<Outcome>((resolve) => {
    const fail = () => resolve({ refusal: 'internal' });
    timer = setTimeout(fail, GIVE_UP_MS);
    worker.addEventListener('error', fail);
    worker.addEventListener('message', ({ data }: MessageEvent<Outcome>) => resolve(data));
    worker.postMessage(file);
  });
  clearTimeout(timer);
  worker.terminate();
  if ('refusal' in outcome) throw new BahiError(outcome.refusal);
  return outcome.prepared;
}

const inTurn = limiter(1);

/** Shrinks a photo, or checks a PDF, off the main thread. Files go one at a time, to spare a cheap phone's memory. */
export function prepareFile(file: File): Promise<PreparedFile> {
  return inTurn(() => inWorker(file));
}
