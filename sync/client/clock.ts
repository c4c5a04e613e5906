import type { Clock } from './ports';

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const finish = () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', finish);
        resolve();
      };
      const timer = setTimeout(finish, ms);
      signal.addEventListener('abort', finish);
    }),
};

/**
 * Runs `work` until it ends, `ms` pass or `cancel` aborts. It returns null in the last two cases, even if `work` hangs.
 */
export async function within<T>(
  clock: Clock,
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
  cancel?: AbortSignal,
): Promise<T | null> {
  if (cancel?.aborted) return null;
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  cancel?.addEventListener('abort', abort);
  try {
    return await Promise.race([clock.sleep(ms, attempt.signal).then(() => null), work(attempt.signal)]);
  } catch (error) {
    if (cancel?.aborted) return null;
    throw error;
  } finally {
    cancel?.removeEventListener('abort', abort);
    abort();
  }
}
