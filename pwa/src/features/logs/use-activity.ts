import { useEffect, useState } from 'react';
import { listActivity, type Activity, type ActivityFilter } from '../../data/logs/activity';

type Asked = { filter: ActivityFilter; shown: Activity[] };
type Answer = { to: Asked; events: Activity[]; hasMore: boolean; failure?: unknown };

/** The events that pass a filter, a page at a time. After a failure, `loadMore` tries again. */
export function useActivity(filter: ActivityFilter) {
  const [asked, setAsked] = useState<Asked>({ filter, shown: [] });
  const [answer, setAnswer] = useState<Answer>();
  if (asked.filter !== filter) setAsked({ filter, shown: [] });

  useEffect(() => {
    let wanted = true;
    void listActivity(asked.filter, asked.shown)
      .catch((failure: unknown) => ({ events: asked.shown, hasMore: false, failure }))
      .then((page) => wanted && setAnswer({ to: asked, ...page }));
    return () => void (wanted = false);
  }, [asked]);

  const settled = answer?.to === asked ? answer : undefined;
  const events = settled?.events ?? asked.shown;
  const loadMore = () => settled && setAsked({ filter, shown: events });
  return { events, loading: !settled, hasMore: settled?.hasMore, failure: settled?.failure, loadMore };
}
