import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { startTransition, useCallback, useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { afterPaint } from '../after-paint';
import { classNames } from '../class-names';
import styles from './virtual-list.module.css';

/** Where a list was left. The owner keeps it, and the list opens there again. */
export interface ListPlace {
  offset?: number;
  rows?: VirtualItem[];
  headerPx?: number;
  topic?: string;
}

interface Props<Item> {
  label: string;
  items: Item[];
  row: (item: Item) => ReactNode;
  /** Scrolls with the rows, above them. */
  header?: ReactNode;
  /** Under the rows: what to say when there are none, or the way to more. */
  children?: ReactNode;
  place?: ListPlace;
  /** The list goes back to its top when this changes. */
  topic?: string;
  /**
   * Draws a new item in the row that was at its place, which is much quicker than making a row. Only for rows with no
   * state of their own.
   */
  reuseRows?: boolean;
  className?: string;
}

const ROW_PX = 68;
const BETWEEN_LETTERS_MS = 250;

const indexAsKey = (index: number) => index;

/** A scroller that draws only the rows in view, however tall each turns out to be. */
export function VirtualList<Item extends { id: string }>(props: Props<Item>) {
  const { label, items, row, header, children, place, topic, reuseRows, className } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const [left] = useState<ListPlace>(() => (place?.topic === topic ? { ...place } : {}));
  const [headerPx, setHeaderPx] = useState(left.headerPx ?? 0);

  // A new list draws the rows in view first, and those beyond once typing has paused.
  const opening = `${topic} ${items[0]?.id}`;
  const [settledOn, setSettledOn] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setSettledOn(opening)), BETWEEN_LETTERS_MS);
    return () => clearTimeout(timer);
  }, [opening]);

  const idAsKey = useCallback((index: number) => items[index]?.id ?? index, [items]);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: reuseRows ? indexAsKey : idAsKey,
    estimateSize: () => ROW_PX,
    overscan: settledOn === opening ? 8 : 1,
    scrollMargin: headerPx,
    initialOffset: left.offset,
    initialMeasurementsCache: left.rows,
  });

  const measureHeader = useCallback(() => setHeaderPx(list.current?.offsetTop ?? 0), []);
  useLayoutEffect(measureHeader, [measureHeader]);
  // Later it only decides which rows are drawn, so it can wait until the page has been laid out anyway.
  useEffect(() => afterPaint(measureHeader), [header, measureHeader]);

  const shownTopic = useRef(topic);
  useLayoutEffect(() => {
    if (shownTopic.current !== topic && virtualizer.scrollOffset) scroller.current?.scrollTo(0, 0);
    shownTopic.current = topic;
  }, [topic, virtualizer]);

  useLayoutEffect(() => {
    // The bottom bar comes back just after the list, which until then is too tall to scroll to its very end.
    const frame = requestAnimationFrame(() => left.offset && scroller.current?.scrollTo(0, left.offset));
    return () => {
      cancelAnimationFrame(frame);
      if (!place) return;
      // Asking the element for its offset would lay out a page that is about to go.
      Object.assign(place, {
        offset: virtualizer.scrollOffset ?? 0,
        rows: virtualizer.takeSnapshot(),
        headerPx: virtualizer.options.scrollMargin,
        topic: shownTopic.current,
      });
    };
  }, [place, left, virtualizer]);

  // The rows lie in the flow, so one that is taller than was guessed moves the next before it has been measured.
  const drawn = virtualizer.getVirtualItems();
  const paddingTop = (drawn[0]?.start ?? headerPx) - headerPx;
  const paddingBottom = virtualizer.getTotalSize() - ((drawn.at(-1)?.end ?? headerPx) - headerPx);

  return (
    <div ref={scroller} className={classNames(styles.scroller, className)}>
      {header}
      <ul ref={list} aria-label={label} className={styles.list} style={{ paddingTop, paddingBottom }}>
        {drawn.map(({ index, key }) => (
          <li
            key={key}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
          >
            {items[index] && row(items[index])}
          </li>
        ))}
      </ul>
      {children}
    </div>
  );
}
