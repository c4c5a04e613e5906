// How a change that the server did not take is written down for Needs attention.
import type { NotTaken } from '../../../../sync/client/wire';
import type { ErrorCode } from '../../ledger/bahi-error';
import { pickFields, differing } from '../../ledger/kinds/edits';
import { CUSTOMER_RULES, ENTRY_RULES, PROFILE_RULES, REPORT_RULES } from '../../ledger/kinds/field-rules';
import { unwindHistory, valuesOf } from '../../ledger/kinds/history';
import { printedOn } from '../../ledger/invoices/invoice';
import { partsOf } from '../../ledger/kinds/mutations';
import type { Kind, Row } from '../../ledger/kinds/rows';
import type { BookItem, Refusal } from '../store/tables';

const RULES = {
  profile: PROFILE_RULES,
  customer: CUSTOMER_RULES,
  report: REPORT_RULES,
  invoice: {},
  entry: ENTRY_RULES,
};

/** A warning holds nothing that the owner typed. */
export function isWarning({ source }: Refusal): boolean {
  return source === 'clash' || source === 'damage';
}

/** There was nothing wrong with it, but another change got there first. */
export function isClash({ code }: Pick<Refusal, 'code'>): boolean {
  return code === 'edit_conflict' || code === 'entry_deleted';
}

/** An edit, deletion or restoration of a customer, an entry or the profile. */
export function isChangeToRow(refusal: Refusal): boolean {
  return ['customer', 'entry', 'profile'].includes(refusal.kind) && refusal.action !== 'add' && !isWarning(refusal);
}

export function warningOfDamage(at: string): Refusal {
  const about = { kind: 'profile', rowId: '', action: 'edit', typed: {}, reason: '' } as const;
  return { id: 'damage', at, code: 'storage_failed', source: 'damage', ...about };
}

export function refusalOfItem(
  item: Pick<BookItem, 'rowId' | 'mutation'>,
  source: 'refused' | 'later',
  why: { code?: string; field?: string },
): Refusal {
  const { id, at, args } = item.mutation;
  return {
    id,
    at,
    code: (why.code ?? 'internal') as ErrorCode,
    field: why.field,
    source,
    ...partsOf(item.mutation),
    rowId: item.rowId,
    ...(item.mutation.name === 'invoice.add'
      ? { typed: {}, invoice: item.mutation.args.fields }
      : { typed: 'fields' in args ? args.fields : {} }),
    reason: 'reason' in args ? args.reason : '',
    ...(item.mutation.name === 'entry.delete' && { seen: item.mutation.args.seen }),
  };
}

/** Its id is that of the change or the row, so an offer that is sent twice makes one item. */
export function refusalOfOffer(copy: Row, { kind, id: rowId, code, changeId }: NotTaken): Refusal {
  const common = { code: code as ErrorCode, source: 'merge', kind: kind as Kind, rowId, copy } as const;
  const step = unwindHistory(copy).steps.find(({ change }) => change.id === changeId);
  if (step) {
    const { id, at, op, why = '' } = step.change;
    if (op === 'delete')
      return { ...common, id, at, action: op, typed: {}, reason: why, seen: valuesOf(step.row, ENTRY_RULES) };
    const overruled = differing(copy, step.values);
    const typed = op === 'restore' ? {} : pickFields(step.values, (name) => !(name in overruled));
    return { ...common, id, at, action: op === 'revive' ? 'edit' : op, typed, reason: why };
  }
  const action = kind === 'profile' ? 'edit' : 'add';
  const typed = valuesOf(copy, RULES[common.kind]);
  const printed = 'cancelled' in copy && { invoice: printedOn(copy) };
  return { ...common, ...printed, id: `${kind} ${rowId}`, at: copy.createdAt, action, typed, reason: '' };
}
