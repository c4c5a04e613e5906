// Queues a change to a row of any kind, by the rule that no value is replaced unseen.
// `opened` is the row as its owner saw it, and `current` as it now stands.
import { BahiError } from '../../ledger/bahi-error';
import { differing, isEmpty, splitEdit } from '../../ledger/kinds/edits';
import { valuesOf } from '../../ledger/kinds/history';
import { declarationOf, hasOperation, type Kind } from '../../ledger/kinds/kinds';
import { commandOf, type Command } from '../../ledger/kinds/mutations';
import { idOf, type Fields, type Row } from '../../ledger/kinds/rows';
import { keepConflict, queueFor, type WriteTx } from './queue';

type Edit<R, F> = {
  opened: object;
  current: R;
  /** The checked fields that differ from `opened`. */
  wanted: F;
  /** For an entry: see `baseOf`. */
  base?: string;
  /** More for the mutation's `seen`, given the fields that it sets. */
  alsoSeen?: (accepted: Partial<F>) => Fields;
};

/** Queues what an edit may set and keeps the rest as a conflict. Returns the former, and the row as it then stands. */
export async function queueEdit<R extends Row, F extends object>(tx: WriteTx, kind: Kind, edit: Edit<R, F>) {
  const { opened, current, wanted, base, alsoSeen } = edit;
  const { fixed, check } = declarationOf(kind);
  const field = fixed?.find((name) => name in wanted);
  if (field) throw new BahiError('bad_value', { field });
  check?.({ ...current, ...wanted } as Fields);

  const { accepted, clashing } = splitEdit(kind, current, wanted, valuesOf(opened, wanted));
  const target = { ...(current.id && { id: current.id }), ...(base !== undefined && { base }) };
  const args = { ...target, fields: accepted, seen: { ...alsoSeen?.(accepted), ...valuesOf(opened, accepted) } };
  const row = isEmpty(accepted) ? current : await queueFor(tx, current, commandOf(kind, 'edit', args));
  if (!isEmpty(clashing)) await keepConflict(tx, current, commandOf(kind, 'edit', { ...target, fields: clashing }));
  return { row, accepted };
}

export function deletionOf(kind: Kind, id: string, reason: string, seen?: Fields): Command {
  return commandOf(kind, 'delete', { id, ...(declarationOf(kind).needsReason && { reason }), ...(seen && { seen }) });
}

export async function queueDeletion<R extends Row>(tx: WriteTx, kind: Kind, opened: Row, current: R, reason: string) {
  if (current.deleted) return current;
  const seen = hasOperation(kind, 'edit') ? valuesOf(opened, declarationOf(kind).fields) : undefined;
  const command = deletionOf(kind, idOf(current), reason, seen);
  if (isEmpty(differing(current, seen ?? {}))) return await queueFor(tx, current, command);
  await keepConflict(tx, current, command);
  return current;
}
