import { BookUser } from 'lucide-react';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { commitDraft } from '../../data/commands';
import { addCustomer } from '../../data/customers/write-customers';
import { clearDraft } from '../../data/drafts/drafts';
import { newId } from '../../data/store/ids';
import { draftKey } from '../../data/drafts/tab';
import { useDraft } from '../../data/drafts/use-draft';
import { useProfile } from '../../data/profile/use-profile';
import { BahiError } from '../../ledger/bahi-error';
import { areaKey } from '../../ledger/customers/areas';
import { doublesFinder } from '../../ledger/customers/doubles';
import { parseOptionalRupees } from '../../ledger/money/money';
import { checkPhone, looksLikePhone } from '../../ledger/customers/phone';
import type { EntryType } from '../../ledger/kinds/entry';
import type { Customer } from '../../ledger/kinds/customer';
import { AmountField } from '../../ui/controls/amount-field';
import { Button } from '../../ui/controls/button';
import { DateField } from '../../ui/controls/date-field';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { DoubleNotice } from '../../ui/display/double-notice';
import { SaveError } from '../../ui/controls/save-error';
import { Segmented } from '../../ui/controls/segmented';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { AreaField } from './area-field';
import { revive } from './archive';
import { canPickContact, pickContact } from './contact-picker';
import {
  CustomerField,
  GstFields,
  KindSwitch,
  TEXT_FIELDS,
  type GstDetails,
  type TypedCustomer,
} from './customer-fields';
import { showOnly, useListFilter } from './list-view';

const DRAFT = draftKey('new-customer');

/** `openingType` is empty until chosen: a customer usually owes the shop, and the shop a supplier. */
type Draft = TypedCustomer &
  GstDetails & { id: string; opening: string; openingType: EntryType | ''; owedSince?: string };

type Like = Pick<Customer, 'kind' | 'category'>;

function blank(terms: string, like: Like): Draft {
  const known = looksLikePhone(terms) ? { name: '', phone: terms } : { name: terms.trim(), phone: '' };
  const empty = { email: '', address: '', opening: '', openingType: '' } as const;
  return { id: newId(), ...like, ...known, ...empty };
}

const openingTypeOf = (draft: Draft) => draft.openingType || (draft.kind === 'supplier' ? 'income' : 'expense');

/** What was searched for is still in the search box, so closing loses only what was typed beyond it. */
function holdsTyping(draft: Draft, terms: string, like: Like): boolean {
  const first = blank(terms, like);
  return Boolean(draft.gstin) || [...TEXT_FIELDS, 'opening' as const].some((field) => draft[field] !== first[field]);
}

/** Gives the customer's id, or null if a question makes the owner turn back. */
async function store(draft: Draft): Promise<string | null> {
  const { id, opening: typed, openingType, owedSince, ...fields } = draft;
  checkPhone(fields.phone);
  const amountPaise = parseOptionalRupees(typed);
  if (amountPaise === 0) return commitDraft(DRAFT, addCustomer, id, fields);
  if (amountPaise === null) throw new BahiError('bad_amount', { field: 'amountPaise' });
  if (!(await confirmSave({ dates: [{ date: owedSince ?? '', use: 'since' }] }))) return null;
  const opening = { type: openingTypeOf(draft), amountPaise, date: owedSince || undefined };
  return commitDraft(DRAFT, addCustomer, id, fields, opening);
}

interface Props {
  customers: Customer[];
  /** What was searched for and not found, which is likely who is being added. */
  terms: string;
  /** The tab and the area that the list was showing. */
  like?: Like;
  onClose: () => void;
}

export function AddCustomer({ customers, terms, like = { kind: 'customer', category: '' }, onClose }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { draft, change: keep, current } = useDraft(DRAFT, () => blank(terms, like), { resume: terms.trim() === '' });
  const findDoubles = useMemo(() => doublesFinder(customers), [customers]);
  const saving = useAttempt(t('customers.addFailed'), [...TEXT_FIELDS, 'gstin', 'amountPaise', 'date']);
  const isRegistered = Boolean(useProfile()?.gstNumber);

  function change(fields: Partial<Draft>) {
    if (saving.isRunning()) return;
    saving.forget();
    keep(fields);
  }

  function close() {
    onClose();
    void clearDraft(DRAFT);
  }

  /** Back must find them on the list. */
  async function open({ id, kind, category }: Like & { id: string }) {
    close();
    const { area } = useListFilter.getState();
    showOnly({ tab: kind, area: area === areaKey(category) ? area : '' });
    await navigate(`/customers/${id}`);
  }

  async function save() {
    const typed = current();
    const id = await store(typed);
    if (id) await open({ ...typed, id });
  }

  async function fromContacts() {
    const contact = await pickContact();
    if (contact) change(contact);
  }

  const form = { typed: draft, change, errorOf: saving.errorOf };

  return (
    <Sheet
      variant="drawer"
      title={t(draft.kind === 'supplier' ? 'customers.addSupplier' : 'customers.add')}
      onClose={close}
      onSubmit={() => saving.run(save)}
      unsaved={holdsTyping(draft, terms, like)}
      footer={<SubmitButton />}
    >
      <SaveError error={saving.failure}>{saving.error}</SaveError>
      {canPickContact() && (
        <Button icon={BookUser} onClick={fromContacts}>
          {t('customers.fromContacts')}
        </Button>
      )}
      <CustomerField of={form} field="name" data-autofocus />
      <CustomerField of={form} field="phone" placeholder={t('words.optional')} />
      {findDoubles(draft)
        .slice(0, 3)
        .map((double) => {
          const { person } = double;
          const go = () => (person.archived ? revive(person).then(() => open(person)) : open(person));
          const action = (
            <Button variant="quiet" onClick={go}>
              {t(person.archived ? 'customers.revive' : 'customers.open')}
            </Button>
          );
          return <DoubleNotice key={person.id} double={double} action={action} />;
        })}
      <KindSwitch of={form} />
      <AmountField
        label={t('customers.opening')}
        placeholder={t('words.optional')}
        error={saving.errorOf('amountPaise')}
        value={draft.opening}
        onChange={(opening) => change({ opening })}
      />
      {draft.opening && (
        <>
          <Segmented
            label={t('customers.whoOwes')}
            value={openingTypeOf(draft)}
            options={[
              { value: 'expense', label: t('words.toCollect'), tone: 'given' },
              {
                value: 'income',
                label: t(draft.kind === 'supplier' ? 'words.toPay' : 'words.advance'),
                tone: 'received',
              },
            ]}
            onChange={(openingType) => change({ openingType })}
          />
          <DateField
            label={t('customers.owedSince')}
            hint={t('customers.owedSinceHint')}
            error={saving.errorOf('date')}
            value={draft.owedSince ?? ''}
            onChange={(owedSince) => change({ owedSince })}
          />
        </>
      )}
      <AreaField of={form} />
      <CustomerField of={form} field="email" placeholder={t('words.optional')} />
      <CustomerField of={form} field="address" placeholder={t('words.optional')} />
      {(isRegistered || draft.gstin) && <GstFields typed={draft} error={saving.errorOf('gstin')} onChange={change} />}
    </Sheet>
  );
}
