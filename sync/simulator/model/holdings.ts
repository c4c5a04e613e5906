import type { Row, Rows } from './rows';

/** The copies of changes that one place has: a device's storage, or the database. */
export class Holdings {
  /** Of mutations in an outbox, and of items under Needs attention. */
  readonly ids = new Set<string>();
  #rows = new Map<string, Row[]>();

  static ofRows(rows: Rows): Holdings {
    const holdings = new Holdings();
    for (const byId of Object.values(rows)) for (const row of byId.values()) holdings.addRow(row);
    return holdings;
  }

  addRow(row: Row): void {
    this.#rows.set(row.id ?? '', [...this.copiesOf(row.id ?? ''), row]);
  }

  /** An item stands for one change, or for a whole row that a merge would not take. */
  addAttention({ id, action, copy }: { id: string; action: string; copy?: Row }): this {
    this.ids.add(id);
    if (copy && action === 'add') this.addRow(copy);
    return this;
  }

  /** Finds every row in a stored value, however the device has packed them. */
  addRowsIn(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    if ('createdAt' in value && 'createdBy' in value) this.addRow(value);
    else for (const part of Object.values(value)) this.addRowsIn(part);
  }

  copiesOf(rowId: string): Row[] {
    return this.#rows.get(rowId) ?? [];
  }
}
