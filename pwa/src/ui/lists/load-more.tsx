import { useEffect, useEffectEvent, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../controls/button';

/** Ends a paged list, and asks for the next page when it scrolls into view. `shown` is how many rows there are now. */
export function LoadMore({ shown, onMore }: { shown: number; onMore: () => void }) {
  const { t } = useTranslation();
  const ref = useRef<HTMLButtonElement>(null);
  const more = useEffectEvent(onMore);

  useEffect(() => {
    const options = { scrollMargin: '600px' } as IntersectionObserverInit;
    const observer = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && more(), options);
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [shown]);

  return (
    <Button ref={ref} variant="quiet" onClick={() => onMore()}>
      {t('lists.earlier')}
    </Button>
  );
}
