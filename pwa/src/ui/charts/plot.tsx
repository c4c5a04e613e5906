// The place of a chart, and its key. The chart library is as large as the rest of the app, so it comes after the figures.
import { useEffect, useRef, useState } from 'react';
import type { Chart, ChartContent } from './chart';
import styles from './plot.module.css';

export const loadChart = () => import('./chart');

const FILLS = { received: 'var(--received)', given: 'url(#given-stripes)' };

function Key({ names }: Pick<ChartContent, 'names'>) {
  return (
    <div className={`cluster muted small ${styles.key}`}>
      {(['received', 'given'] as const).map((side) => (
        <span key={side}>
          <svg aria-hidden width="12" height="12">
            {side === 'given' && (
              // Stripes tell the two apart for those who cannot tell red from green. The bars use these too.
              <pattern
                id="given-stripes"
                width="5"
                height="5"
                patternUnits="userSpaceOnUse"
                patternTransform="rotate(45)"
              >
                <rect width="5" height="5" fill="var(--given)" />
                <rect width="1.25" height="5" fill="var(--given-tint)" opacity="0.7" />
              </pattern>
            )}
            <rect width="12" height="12" rx="3" fill={FILLS[side]} />
          </svg>{' '}
          {names[side]}
        </span>
      ))}
    </div>
  );
}

/** Not `lazy`, since React holds back what has suspended for 300 ms. */
function useChart(): typeof Chart | undefined {
  const [loaded, setLoaded] = useState<{ Chart?: typeof Chart; failure?: unknown }>({});
  useEffect(() => void loadChart().then(setLoaded, (failure: unknown) => setLoaded({ failure })), []);
  if (loaded.failure) throw loaded.failure;
  return loaded.Chart;
}

/** It fills its parent, which must be positioned. */
export function Plot(content: ChartContent) {
  const Chart = useChart();
  const area = useRef<HTMLDivElement>(null);
  // Left to measure itself, the library draws everything again for each thing that it learns.
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([seen]) => {
      if (seen) setSize({ width: seen.contentRect.width, height: seen.contentRect.height });
    });
    observer.observe(area.current!);
    return () => observer.disconnect();
  }, []);

  return (
    <div className={styles.plot}>
      <div ref={area} className={styles.area}>
        {Chart && size.width > 0 && <Chart {...content} {...size} fills={FILLS} />}
      </div>
      <Key names={content.names} />
    </div>
  );
}
