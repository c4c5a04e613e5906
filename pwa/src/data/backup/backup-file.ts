// Format 1 of backup.csv, as docs/formats.md describes it.
import { hashText, hex32 } from '../../ledger/kinds/checksum';
import type { Entry } from '../../ledger/kinds/entry';
import type { Origin } from '../../ledger/kinds/rows';
import { guard, quote, rupeesOf } from './cells';

/** Each column's title, by the name of what it holds. */
const TITLES = {
  record: 'Bahi backup 1',
  date: 'Date',
  name: 'Name',
  given: 'Given',
  received: 'Received',
  toCollect: 'To collect',
  toPay: 'To pay',
  mode: 'Mode',
  category: 'Category',
  note: 'Note',
  status: 'Status',
  reason: 'Reason',
  phone: 'Phone',
  email: 'Email',
  address: 'Address',
  reminderDate: 'Reminder',
  createdAt: 'Created at',
  createdBy: 'Created by',
  id: 'Id',
  customerId: 'Customer id',
  more: 'More',
  history: 'History',
};

type Column = keyof typeof TITLES;
type Cells = Partial<Record<Column, string>>;

const COLUMNS = Object.keys(TITLES) as Column[];
const TYPED_FIELDS = ['name', 'category', 'note', 'phone', 'email', 'address', 'createdBy'];
const FIELDS_WITH_COLUMNS = new Set([...TYPED_FIELDS, 'date', 'mode', 'reminderDate', 'createdAt', 'id', 'customerId']);
const GUARDED = new Set([...TYPED_FIELDS, 'reason']);
const STATUSES = new Set(['deleted', 'archived', 'cancelled']);

/** How a device's copy differs from the book on the server. */
export type DeviceCopy = {
  /** Its first sync has not ended, so older entries are missing. */
  partial: boolean;
  /** Changes in the file that the server has yet to confirm. */
  unsent: number;
  /** Changes that the file lacks, since the server refused them or their customer. */
  leftOut: number;
};

/** What a person needs to read a row without Bahi. A restore checks these cells and uses none. */
export type Remarks = { customerName?: string; duePaise?: number };

/** Any field with no column goes into More, even one that this app does not know. */
function cellsOf(kind: string, { history, ...row }: Origin, { customerName, duePaise }: Remarks): Cells {
  const cells: Cells = { record: kind, name: customerName };
  const more: Record<string, unknown> = {};
  for (const [field, value] of Object.entries<unknown>(row)) {
    if (!value) continue;
    const hasColumn = FIELDS_WITH_COLUMNS.has(field) && (field !== 'name' || customerName === undefined);
    if (hasColumn && typeof value === 'string') cells[field as Column] = value;
    else if (STATUSES.has(field)) cells.status = field;
    else more[field] = value;
  }
  // A deleted entry's amount stays in More, so that a column's sum is the book's.
  if (kind === 'entry' && !cells.status) {
    const { type, amountPaise } = row as Entry;
    cells[type === 'expense' ? 'given' : 'received'] = rupeesOf(amountPaise);
    delete more.type;
    delete more.amountPaise;
  }
  if (duePaise !== undefined) cells[duePaise < 0 ? 'toPay' : 'toCollect'] = rupeesOf(Math.abs(duePaise));
  if (history?.length) cells.history = JSON.stringify(history);
  if (cells.status) cells.reason = history?.findLast((change) => !change.lost)?.why;
  if (Object.keys(more).length > 0) cells.more = JSON.stringify(more);
  return cells;
}

const checkText = (check: number) => `k${hex32(check)}`;
const paiseOf = (cell = '') => BigInt(cell.replace('.', ''));

export class BackupFile {
  #parts = [new Blob([`\ufeff${Object.values(TITLES).join(',')},Check\r\n`])];
  #lines = '';
  #rows: Record<string, number> = {};
  #checks = 0;
  #given = 0n;
  #received = 0n;

  add(kind: string, row: Origin, remarks: Remarks): void {
    const cells = cellsOf(kind, row, remarks);
    this.#rows[kind] = (this.#rows[kind] ?? 0) + 1;
    this.#given += paiseOf(cells.given);
    this.#received += paiseOf(cells.received);
    this.#checks = (this.#checks + this.#write(cells)) >>> 0;
  }

  /** Hands the lines so far to the browser, which may keep them on disk. */
  flush(): void {
    this.#parts.push(new Blob([this.#lines]));
    this.#lines = '';
  }

  close(businessName: string, madeAt: Date, device: DeviceCopy): Blob {
    this.#write({
      record: 'end',
      name: businessName,
      given: rupeesOf(this.#given),
      received: rupeesOf(this.#received),
      createdAt: madeAt.toISOString(),
      more: JSON.stringify({ rows: this.#rows, checks: checkText(this.#checks), device }),
    });
    this.flush();
    return new Blob(this.#parts);
  }

  /** Returns the row's check value. */
  #write(cells: Cells): number {
    const check = hashText(COLUMNS.map((column) => cells[column] ?? '').join('\u001f'));
    for (const column of COLUMNS) {
      const cell = cells[column];
      this.#lines += cell ? `${quote(GUARDED.has(column) ? guard(cell) : cell)},` : ',';
    }
    this.#lines += `${checkText(check)}\r\n`;
    return check;
  }
}
