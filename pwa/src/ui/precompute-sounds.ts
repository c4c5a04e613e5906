import { cacheSoundKeys } from '../ledger/search/search';
import { whenIdle } from './when-idle';

const AT_ONCE = 500;

/** Works out how names sound while nothing else is happening, so that a search's first key need not. Returns a function to stop it. */
export function precomputeSounds(texts: string[]): () => void {
  let isStopped = false;
  async function run() {
    for (let start = 0; start < texts.length; start += AT_ONCE) {
      await whenIdle();
      if (isStopped) return;
      cacheSoundKeys(texts.slice(start, start + AT_ONCE));
    }
  }
  void run();
  return () => void (isStopped = true);
}
