// What a survivor takes from a customer who is merged into them, and gives back when the two are separated.
import limits from '../../../sync/contract/limits.json';
import { rewind } from './history';
import { phoneNumbers, samePhone } from './phone';
import type { Customer, CustomerFields } from './rows';
import { countCodePoints } from './text';

/** Not the alerts' switches: nothing starts going to a number because of a merge. */
const DETAILS = [
  'phone',
  'email',
  'address',
  'category',
  'gstin',
  'state',
  'language',
  'creditLimitPaise',
  'reminderDate',
] as const;

export type Details = Partial<Pick<CustomerFields, (typeof DETAILS)[number]>>;

/** Each detail that only `other` has. The survivor's own stand, and a second phone number joins theirs if it fits. */
export function detailsToKeep(survivor: Customer, other: Customer): Details {
  const lacking = DETAILS.filter((field) => !survivor[field] && other[field]);
  const kept: Details = Object.fromEntries(lacking.map((field) => [field, other[field]]));
  const more = phoneNumbers(other.phone).filter((number) => !samePhone(number, survivor.phone));
  const joined = [survivor.phone, ...more].join(' / ');
  if (survivor.phone && more.length > 0 && countCodePoints(joined) <= limits.codePoints.phone) kept.phone = joined;
  return kept;
}

/** The survivor's details as they were before the merge, for those that it set and nobody has changed since. */
export function detailsToGiveBack(survivor: Customer, merged: Customer): Details {
  const merge = rewind(merged).steps.findLast(({ change }) => change.old?.mergedInto !== undefined);
  if (!merge) return {};
  // The details are written straight after the merge.
  const next = rewind(survivor).steps.find(
    ({ change }) => change.at >= merge.change.at && DETAILS.some((field) => change.old?.[field] !== undefined),
  );
  if (!next) return {};
  // A reminder date is replaced only if it had lapsed, and putting it back would revive it.
  const before = { ...next.row, ...next.change.old, reminderDate: '' };
  const kept = detailsToKeep(before, merge.row);
  const taken = DETAILS.filter(
    (field) =>
      next.change.old?.[field] !== undefined && kept[field] === next.row[field] && kept[field] === survivor[field],
  );
  return Object.fromEntries(taken.map((field) => [field, before[field]]));
}
