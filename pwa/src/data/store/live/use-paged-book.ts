import { useEffect, useMemo, useState } from 'react';
import type { Book } from '../book';
import { useBook } from '../open-book';

type Page = { entries: unknown[]; hasMore: boolean };

const FIRST_PAGE = 30;
export const FIRST_SCREEN = 12;
/** Long enough for the first screen to be painted. */
const BEFORE_THE_REST_MS = 50;

type Paging = {
  /** Each time this takes a new value, the list starts again with one screenful, and the rest of a page follows. */
  restart?: unknown;
};

/** A list that doubles on demand, which keeps reading from the top each time cheap. */
export function usePagedBook<P extends Page>(
  query: (book: Book, limit: number) => Promise<P>,
  subject: string,
  deps: unknown[] = [],
  { restart }: Paging = {},
): (P & { loadMore: () => void }) | undefined {
  const list = useMemo(() => ({ subject, restart }), [subject, restart]);
  const [paging, setPaging] = useState<{ list: object; limit: number }>();
  const limit = paging?.list === list ? paging.limit : restart === undefined ? FIRST_PAGE : FIRST_SCREEN;
  const answer = useBook(async (book) => ({ page: await query(book, limit), list }), subject, [limit, list, ...deps]);

  const paged = useMemo(() => {
    if (!answer) return undefined;
    const { page } = answer;
    // From what is shown, so that asking again before the answer has come asks for no more.
    const shown = page.entries.length;
    const wanted = { list, limit: Math.max(FIRST_PAGE, 2 * shown) };
    const loadMore = () => {
      if (!page.hasMore || answer.list !== list) return;
      setPaging((current) => (current?.list === list && current.limit >= wanted.limit ? current : wanted));
    };
    return { ...page, loadMore };
  }, [answer, list]);

  useEffect(() => {
    if (!paged || limit >= FIRST_PAGE) return;
    const timer = setTimeout(paged.loadMore, BEFORE_THE_REST_MS);
    return () => clearTimeout(timer);
  }, [paged, limit]);
  return paged;
}
