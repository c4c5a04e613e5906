import { soundOut } from '../ledger/search/search';
import { whenIdle } from './when-idle';

const AT_ONCE = 500;

/** Works out how names sound while nothing else is happening, so that a search's first key need not. It gives what stops it. */
export function learnTexts(texts: string[]): () => void {
  let isStopped = false;
  async function learn() {
    for (let start = 0; start < texts.length; start += AT_ONCE) {
      await whenIdle();
      if (isStopped) return;
      soundOut(texts.slice(start, start + AT_ONCE));
    }
  }
  void learn();
  return () => void (isStopped = true);
}
