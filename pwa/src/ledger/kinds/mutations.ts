import { isEmpty, differing, splitEdit } from './edits';
import { hasChange, valuesOf } from './history';
import type { InvoiceFields } from '../invoices/invoice';
import type { Change, CustomerFields, EntryFields, Fields, Kind, ProfileFields, ReportFields, Row } from './rows';

/** What the sender saw: in the fields that an edit changes, or in all of an entry that is deleted. */
type Seen = { seen?: Fields };

export type Command =
  | { name: 'customer.add'; args: { id: string; fields: CustomerFields } }
  | { name: 'customer.edit'; args: { id: string; fields: Partial<CustomerFields> } & Seen }
  | { name: 'entry.add'; args: { id: string; fields: EntryFields } }
  | { name: 'entry.edit'; args: { id: string; base: string; fields: Partial<EntryFields> } & Seen }
  | { name: 'entry.delete'; args: { id: string; reason: string } & Seen }
  | { name: 'entry.restore'; args: { id: string; base: string } }
  | { name: 'invoice.add'; args: { id: string; fields: InvoiceFields } }
  | { name: 'invoice.cancel'; args: { id: string; reason: string } }
  | { name: 'report.add'; args: { id: string; fields: ReportFields } }
  | { name: 'report.delete'; args: { id: string } }
  | { name: 'profile.edit'; args: { fields: Partial<ProfileFields> } & Seen };

export type BookMutation = Command & { id: string; v: number; at: string };
export type Action = 'add' | 'edit' | 'delete' | 'restore' | 'cancel';

export function partsOf({ name }: Command): { kind: Kind; action: Action } {
  const [kind, action] = name.split('.');
  return { kind: kind as Kind, action: action as Action };
}

/**
 * The row as the server will have it if it takes the mutation. A mutation that the row already holds changes
 * nothing, so it is safe to replay an outbox over any copy, however new.
 */
export function replay<R extends Row>(row: R | null, mutation: BookMutation, by: string): R | null {
  const origin = { createdAt: mutation.at, createdBy: by };
  if (mutation.name === 'customer.add')
    return row ?? ({ id: mutation.args.id, ...mutation.args.fields, ...origin } as R);
  if (mutation.name === 'entry.add' || mutation.name === 'report.add') {
    return row ?? ({ id: mutation.args.id, ...mutation.args.fields, deleted: false, ...origin } as R);
  }
  if (mutation.name === 'invoice.add') {
    return row ?? ({ id: mutation.args.id, ...mutation.args.fields, cancelled: false, ...origin } as R);
  }
  if (!row || hasChange(row, mutation.id)) return row;

  const signed = { id: mutation.id, by, at: mutation.at };
  const isDeleted = 'deleted' in row && row.deleted;
  switch (mutation.name) {
    case 'entry.delete':
      return isDeleted || !isEmpty(differing(row, mutation.args.seen ?? {}))
        ? row
        : withChange(row, { deleted: true }, { ...signed, op: 'delete', why: mutation.args.reason });
    case 'invoice.cancel':
      return 'cancelled' in row && row.cancelled
        ? row
        : withChange(row, { cancelled: true }, { ...signed, op: 'delete', why: mutation.args.reason });
    case 'report.delete':
      return isDeleted ? row : withChange(row, { deleted: true }, { ...signed, op: 'delete' });
    case 'entry.restore':
      return isDeleted ? withChange(row, { deleted: false }, { ...signed, op: 'restore' }) : row;
    case 'entry.edit':
    case 'customer.edit':
    case 'profile.edit': {
      const { accepted, clashing } = splitEdit<Partial<Fields>>(row, mutation.args.fields, mutation.args.seen);
      // An entry takes an edit whole or not at all, since half of a correction can be wrong money.
      const isRefused = mutation.name === 'entry.edit' && (isDeleted || !isEmpty(clashing));
      return isRefused || isEmpty(accepted) ? row : withChange(row, accepted, { ...signed, op: 'edit' });
    }
    default:
      // A newer app in another tab may have queued a mutation that this one cannot draw.
      return row;
  }
}

export function withChange<R extends Row>(row: R, values: Partial<Fields>, change: Change): R {
  const old = valuesOf(row, differing(row, values));
  return { ...row, ...values, history: [...(row.history ?? []), { ...change, old }] };
}
