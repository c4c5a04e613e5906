import { addDays } from '../dates';
import { isAgeUnknown } from '../collect/debt-age';
import type { Debt } from '../invoices/dues';
import type { EntrySummary } from '../search/index-filter';
import { AGES, largestFirst, tabulate, withoutEmpty, type Age, type Table } from './table';

type NamedDebt = Debt<EntrySummary>;

export function duesByAge(debts: NamedDebt[], today: string): Table[] {
  const firstDays = [30, 60, 90].map((days) => addDays(today, -days));
  function ageOf({ entry }: NamedDebt): Age {
    const atLeast = AGES[firstDays.findIndex((first) => entry.date >= first)];
    if (!atLeast) return 'older';
    return isAgeUnknown(entry) ? 'unknownAge' : atLeast;
  }
  const due = (debt: NamedDebt) => debt.duePaise;
  const sourceOf = (debt: NamedDebt) => debt.entry;
  const ofEachAge = AGES.map((age) => [age, (debt: NamedDebt) => (ageOf(debt) === age ? due(debt) : 0)] as const);
  const debtors = tabulate(debts, {
    id: 'debtors',
    by: 'customer',
    keyOf: (debt) => debt.entry.customerId,
    sourceOf,
    measures: { due, ...Object.fromEntries(ofEachAge) },
  });
  return [
    tabulate(debts, { id: 'ages', by: 'age', keyOf: ageOf, keys: AGES.slice(0, -1), sourceOf, measures: { due } }),
    largestFirst(withoutEmpty(debtors, ['unknownAge']), 'due'),
  ];
}
