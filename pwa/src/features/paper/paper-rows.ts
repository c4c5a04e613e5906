import { useState } from 'react';
import { commitDraft } from '../../data/commands';
import { addCustomer } from '../../data/customers/write-customers';
import { newId } from '../../data/store/ids';
import { draftKey } from '../../data/drafts/tab';
import { useDraft } from '../../data/drafts/use-draft';
import { BahiError } from '../../ledger/bahi-error';
import { parseOptionalRupees } from '../../ledger/money/money';
import { checkPhone } from '../../ledger/customers/phone';

const DRAFT = draftKey('from-paper');

export const STANDINGS = ['toCollect', 'advance', 'toPay'] as const;

/** One line of the paper book, as typed. Only a supplier's is `toPay`. */
type PaperRow = {
  id: string;
  name: string;
  phone: string;
  balance: string;
  standing: (typeof STANDINGS)[number];
};

const blank = (): PaperRow => ({ id: newId(), name: '', phone: '', balance: '', standing: 'toCollect' });
const isTyped = ({ name, phone, balance }: PaperRow) => name + phone + balance !== '';

async function store({ id, name, phone, balance, standing }: PaperRow) {
  checkPhone(phone);
  const amountPaise = parseOptionalRupees(balance);
  if (amountPaise === null) throw new BahiError('bad_amount', { field: 'amountPaise' });
  const opening = { type: standing === 'toCollect' ? 'expense' : 'income', amountPaise } as const;
  const kind = standing === 'toPay' ? 'supplier' : 'customer';
  await commitDraft(DRAFT, addCustomer, id, { name, phone, kind }, amountPaise ? opening : undefined);
}

/**
 * The row being typed. The form moves on before the disk has answered, so that a quick typist loses no key. A row that
 * then fails comes back, and what was typed meanwhile waits behind it.
 */
export function usePaperRows() {
  const { draft, change, replace, current } = useDraft(DRAFT, () => ({ row: blank(), behind: [] as PaperRow[] }));
  const [failure, setFailure] = useState<unknown>();

  function type(fields: Partial<PaperRow>) {
    setFailure(undefined);
    change(({ row }) => ({ row: { ...row, ...fields } }));
  }

  /** Resolves to the reason if the row was not saved. */
  async function save(): Promise<unknown> {
    const { row, behind } = current();
    const [next = blank(), ...rest] = behind;
    setFailure(undefined);
    replace({ row: next, behind: rest });
    try {
      await store(row);
      if (behind.length > 0) change({});
    } catch (error) {
      change((since) => ({ row, behind: [since.row, ...since.behind].filter(isTyped) }));
      setFailure(error);
      return error;
    }
  }

  return { row: draft.row, failure, type, save };
}
