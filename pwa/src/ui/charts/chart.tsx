// Loaded only by plot.tsx. Sizes and marks are worked out here, since the library measures each label in the page.
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { formatRupees } from '../../ledger/money/money';
import { amountTicks } from './amount-ticks';

/** Amounts are in paise. */
export interface ChartPoint {
  label: string;
  received?: number;
  given?: number;
}

export interface ChartContent {
  title: string;
  names: { received: string; given: string };
  points: ChartPoint[];
  /** For points that have one amount each, which then gets the point's whole width. */
  stacked?: boolean;
}

type Props = ChartContent & { width: number; height: number; fills: ChartContent['names'] };

const AXIS = { axisLine: false, tickLine: false };
const TOOLTIP = {
  whiteSpace: 'normal',
  border: 0,
  borderRadius: 12,
  background: 'var(--surface)',
  boxShadow: 'var(--shadow)',
};
const MARGIN = { top: 8, right: 4 };
const FONT_PX = 12;
/** Enough for a digit in the widest of the usual fonts. */
const LETTER_PX = 7.5;
const LABEL_GAP_PX = 12;

/** A vowel sign above or below its letter takes no room. */
const lettersIn = (label: string) => label.replace(/\p{Mn}/gu, '').length;
const widthOf = (labels: string[]) => LETTER_PX * Math.max(0, ...labels.map(lettersIn));

type Mark = { x: number | string; y: number | string; payload: { value: unknown } };
type LabelProps = Omit<Mark, 'payload'> & { anchor: 'middle' | 'end'; dy: number; text: string };

function Label({ x, y, anchor, dy, text }: LabelProps) {
  return (
    <text x={x} y={y} dy={dy} textAnchor={anchor} fontSize={FONT_PX} fill="var(--muted)">
      {text}
    </text>
  );
}

export function Chart({ title, names, points, stacked, width, height, fills }: Props) {
  const ticks = amountTicks(points.flatMap(({ received = 0, given = 0 }) => [received, given]));
  const axisPx = Math.ceil(widthOf(ticks.map(formatRupees))) + 8;
  const pointPx = (width - axisPx - MARGIN.right) / points.length;
  const labelPx = widthOf(points.map(({ label }) => label));
  // The last label ends at the edge, so it may take half a label's room from the one before it.
  const overhangPx = Math.max(0, (labelPx - pointPx) / 2 - MARGIN.right);
  const every = Math.max(1, Math.ceil((labelPx + overhangPx + LABEL_GAP_PX) / pointPx));
  const hasRoom = (at: number) => axisPx + (at + 0.5) * pointPx >= labelPx / 2;
  const spaced = [...points.keys()].filter((at) => (points.length - 1 - at) % every === 0 && hasRoom(at));
  // A day with many entries is named once.
  const labelled = spaced.filter((at) => points[at]?.label !== points[at + every]?.label);

  const label = (at: unknown) => points[Number(at)]?.label ?? '';
  const pointMark = ({ x, y, payload }: Mark) => {
    const overhangs = overhangPx > 0 && payload.value === points.length - 1;
    return (
      <Label x={overhangs ? width : x} y={y} dy={9} anchor={overhangs ? 'end' : 'middle'} text={label(payload.value)} />
    );
  };
  const amountMark = ({ x, y, payload }: Mark) => (
    <Label x={x} y={y} dy={4} anchor="end" text={formatRupees(Number(payload.value))} />
  );
  const bar = (dataKey: 'received' | 'given') => ({
    dataKey,
    name: names[dataKey],
    fill: fills[dataKey],
    stackId: stacked ? 'one' : undefined,
    isAnimationActive: false,
    maxBarSize: 28,
    radius: 2,
    // A small amount beside a large one must still show.
    minPointSize: (_: unknown, at: number) => (points[at]?.[dataKey] ? 2 : 0),
  });
  return (
    <BarChart
      width={width}
      height={height}
      aria-label={title}
      // By position, because many entries share a date.
      data={points.map((point, at) => ({ ...point, at }))}
      barGap={1}
      barCategoryGap="14%"
      margin={MARGIN}
    >
      <CartesianGrid vertical={false} verticalCoordinatesGenerator={() => []} stroke="var(--line)" />
      <XAxis {...AXIS} dataKey="at" height={24} interval={0} ticks={labelled} tick={pointMark} />
      <YAxis
        {...AXIS}
        width={axisPx}
        interval={0}
        domain={[ticks[0]!, ticks.at(-1)!]}
        ticks={ticks}
        tick={amountMark}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: 'var(--brand-tint)' }}
        separator=": "
        wrapperStyle={{ maxWidth: '75%' }}
        contentStyle={TOOLTIP}
        itemStyle={{ color: 'var(--text)', padding: 0 }}
        labelFormatter={label}
        formatter={(paise) => formatRupees(Number(paise))}
      />
      <Bar {...bar('received')} />
      <Bar {...bar('given')} />
    </BarChart>
  );
}
