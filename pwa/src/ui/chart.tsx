import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from 'recharts';
import { formatRupees } from '../ledger/money';

/** Amounts are in paise. */
export interface ChartPoint {
  label: string;
  received?: number;
  given?: number;
}

interface Props {
  title: string;
  names: { received: string; given: string };
  points: ChartPoint[];
  /** For points that have one amount each, which then gets the point's whole width. */
  stacked?: boolean;
}

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };
const TOOLTIP = { border: 0, borderRadius: 12, background: 'var(--surface)', boxShadow: 'var(--shadow)' };
const FILLS = { received: 'var(--received)', given: 'url(#given-stripes)' };

/** The library's own legend names its swatches in English. */
function Key({ names }: Pick<Props, 'names'>) {
  return (
    <div className="cluster muted small" style={{ justifyContent: 'center', gap: '0 16px' }}>
      {(['received', 'given'] as const).map((side) => (
        <span key={side}>
          <svg aria-hidden width="12" height="12">
            <rect width="12" height="12" rx="3" fill={FILLS[side]} />
          </svg>{' '}
          {names[side]}
        </span>
      ))}
    </div>
  );
}

export function Chart({ title, names, points, stacked }: Props) {
  const bar = (dataKey: 'received' | 'given') => ({
    dataKey,
    name: names[dataKey],
    stackId: stacked ? 'one' : undefined,
    isAnimationActive: false,
    maxBarSize: 28,
    radius: 2,
    // A small amount beside a large one must still show.
    minPointSize: (_: unknown, at: number) => (points[at]?.[dataKey] ? 2 : 0),
  });
  const label = (at: unknown) => points[Number(at)]?.label ?? '';
  return (
    <BarChart
      responsive
      aria-label={title}
      // By position, because many entries share a date.
      data={points.map((point, at) => ({ ...point, at }))}
      barGap={1}
      barCategoryGap="14%"
      margin={{ top: 8, right: 4 }}
      style={{ position: 'absolute', inset: 0 }}
    >
      <defs>
        {/* Stripes tell the two apart for those who cannot tell red from green. */}
        <pattern id="given-stripes" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="5" height="5" fill="var(--given)" />
          <rect width="1.25" height="5" fill="var(--given-tint)" opacity="0.7" />
        </pattern>
      </defs>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis {...AXIS} dataKey="at" tickFormatter={label} minTickGap={20} height={24} />
      <YAxis {...AXIS} width="auto" tickCount={4} allowDecimals={false} tickFormatter={formatRupees} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: 'var(--brand-tint)' }}
        separator=": "
        contentStyle={TOOLTIP}
        itemStyle={{ color: 'var(--text)', padding: 0 }}
        labelFormatter={label}
        formatter={(paise) => formatRupees(Number(paise))}
      />
      <Legend content={<Key names={names} />} />
      <Bar {...bar('received')} fill={FILLS.received} />
      <Bar {...bar('given')} fill={FILLS.given} />
    </BarChart>
  );
}
