import Dexie, { type ObservabilitySet } from 'dexie';
import { useEffect, useState } from 'react';
import { nextPaint } from './next-paint';
import { isClosing } from '../book';
import { bookOf } from '../device';
import { FILE_DB_PREFIX } from '../file-db';
import { opened } from '../open-book';
import { isSameAnswer } from './same-answer';

/**
 * A live query over the list of copies and any of their books; undefined while it loads. It runs again after every
 * commit, once the screen has been painted, so it does not suit a figure that stands beside the open book's. It is
 * deaf to the open copy, if that is given as `apartFrom`, which spares each save a run of it.
 */
export function useDeviceQuery<T>(query: () => Promise<T>, deps: unknown[], apartFrom?: string): T | undefined {
  const [outcome, setOutcome] = useState<{ value?: T; cause?: unknown }>();
  useEffect(() => {
    let asked = 0;
    async function ask(turn: number, wait?: Promise<void>) {
      await wait;
      try {
        const value = turn === asked ? await query() : undefined;
        if (turn === asked) setOutcome((last) => (last && isSameAnswer(last, { value }) ? last : { value }));
      } catch (cause) {
        if (turn === asked && !isClosing(cause)) setOutcome({ cause });
      }
    }
    const unheard = ['/drafts/', `/${FILE_DB_PREFIX}`, `/bahi-shop-${apartFrom}/`];
    const matters = (part: string) => !unheard.some((name) => part.includes(name));
    const hear = (parts: ObservabilitySet) => void (Object.keys(parts).some(matters) && ask(++asked, nextPaint()));
    Dexie.on.storagemutated.subscribe(hear);
    // The open book's first screen comes before opening any other database.
    void ask(asked, apartFrom ? opened(bookOf(apartFrom)).then(nextPaint) : undefined);
    return () => {
      asked = -1;
      Dexie.on.storagemutated.unsubscribe(hear);
    };
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what its query depends on.
  }, [...deps, apartFrom]);
  if (outcome && 'cause' in outcome) throw outcome.cause;
  return outcome?.value;
}
