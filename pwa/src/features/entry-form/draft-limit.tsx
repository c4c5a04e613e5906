import type { CustomerView } from '../../data/customers/use-customers';
import { effectPaise } from '../../ledger/entries/balance';
import { LimitWarning } from '../../ui/display/limit-warning';
import type { EntryDraft } from './entry-draft';

type Props = { draft: EntryDraft; amountPaise: number | null; customer: CustomerView | null | undefined };

/** Warns while a credit is typed, so that the owner knows before the goods are handed over. */
export function DraftLimit({ draft: { type, customerId, editing }, amountPaise, customer }: Props) {
  if (!customer || type !== 'expense') return null;
  const counted = editing?.customerId === customerId ? effectPaise(editing) : 0;
  return <LimitWarning of={customer} morePaise={(amountPaise ?? 0) - counted} />;
}
