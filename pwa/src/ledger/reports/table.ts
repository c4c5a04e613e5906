// Every report is a few of these tables. Each figure is a sum of parts that it can name, so a screen can open them.
import type { Invoice } from '../invoice';
import type { Entry, Report } from '../rows';
import { compareText } from '../text';

export type NamedEntry = Entry & { customerName: string; waiting: boolean };
export type Source = NamedEntry | Invoice;
/** How much of a figure comes from one entry or invoice. */
export type Part = { source: Source; value: number };

/** Cash in hand is the last count and every cash entry since, which are too many to read until they are asked for. */
export type CashTrail = { lastClose?: Report; from?: string; to: string };

export type Cell = { value: number | string; parts?: () => Part[]; cashTrail?: CashTrail };

export const AGES = ['upTo30', 'upTo60', 'upTo90', 'older'] as const;
export type Age = (typeof AGES)[number];

/** Every other column that holds numbers holds paise. */
export const NOT_MONEY = ['entries', 'issued', 'quantity', 'rate'] as const;

export type Column =
  | (typeof NOT_MONEY)[number]
  | Age
  | ('amount' | 'due' | 'moneyIn' | 'moneyOut' | 'givenOnCredit' | 'takenOnCredit')
  | ('given' | 'collected' | 'letGo' | 'change')
  | ('taxable' | 'cgst' | 'sgst' | 'igst' | 'total' | 'unit' | 'first' | 'last' | 'cancelled');

export const GROUPINGS = ['category', 'customer', 'mode', 'day', 'month', 'entry'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** `source` is the first thing that was counted in the row, from which it may take its name. */
export type TableRow = { key: string; cells: Cell[]; source?: Source };

export type Table = {
  id: 'cash' | 'modes' | 'entries' | 'ages' | 'debtors' | 'months' | 'top' | 'spending' | 'custom' | GstTable;
  by: Grouping | 'cash' | 'age' | 'rate' | 'hsn' | 'series';
  columns: Column[];
  rows: TableRow[];
  total?: Cell[];
};

type GstTable = 'rates' | 'hsnRegistered' | 'hsnOthers' | 'series';

export type Measure<Item> = (item: Item) => number;

export type Layout<Item> = Pick<Table, 'id' | 'by'> & {
  keyOf: (item: Item) => string;
  sourceOf: (item: Item) => Source;
  measures: Partial<Record<Column, Measure<Item>>>;
  /** Rows that come first, in this order, even when they are empty. */
  keys?: readonly string[];
};

export function figureOf<Item>(items: Item[], measure: Measure<Item>, sourceOf: (item: Item) => Source) {
  function parts(): Part[] {
    const found = new Map<string, Part>();
    for (const item of items) {
      const [source, value] = [sourceOf(item), measure(item)];
      if (value !== 0) found.set(source.id, { source, value: value + (found.get(source.id)?.value ?? 0) });
    }
    return [...found.values()];
  }
  return { value: items.reduce((sum, item) => sum + measure(item), 0), parts };
}

export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string, keys: readonly string[] = []) {
  const groups = new Map<string, Item[]>(keys.map((key) => [key, []]));
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups];
}

/** Rows come in the order that their first items do. */
export function tabulate<Item>(items: Item[], { id, by, keyOf, sourceOf, measures, keys }: Layout<Item>): Table {
  const cellsOf = (some: Item[]) => Object.values(measures).map((measure) => figureOf(some, measure, sourceOf));
  const rows = groupsOf(items, keyOf, keys).map(([key, some]) => ({
    key,
    cells: cellsOf(some),
    source: some[0] && sourceOf(some[0]),
  }));
  return { id, by, columns: Object.keys(measures) as Column[], rows, total: cellsOf(items) };
}

export function largestFirst(table: Table, ...columns: Column[]): Table {
  const size = ({ cells }: TableRow) =>
    columns.reduce((sum, column) => sum + Number(cells[table.columns.indexOf(column)]?.value), 0);
  return { ...table, rows: table.rows.toSorted((a, b) => size(b) - size(a) || compareText(a.key, b.key)) };
}
