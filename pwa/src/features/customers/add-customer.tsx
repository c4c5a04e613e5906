import { BookUser } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { addCustomer } from '../../data/commands';
import { clearDraft } from '../../data/drafts';
import { newId } from '../../data/ids';
import { draftKey } from '../../data/tab';
import { useDraft } from '../../data/use-draft';
import { BahiError } from '../../ledger/bahi-error';
import { parseOptionalRupees } from '../../ledger/money';
import { checkPhone, looksLikePhone, samePhone } from '../../ledger/phone';
import type { Customer, EntryType } from '../../ledger/rows';
import { AmountField } from '../../ui/amount-field';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { SaveError } from '../../ui/save-error';
import { Segmented } from '../../ui/segmented';
import { Sheet } from '../../ui/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { revive } from './archive';
import { canPickContact, pickContact } from './contact-picker';
import { CustomerField, KindSwitch, TEXT_FIELDS, type TypedCustomer } from './customer-fields';
import { showOnly } from './list-view';

const DRAFT = draftKey('new-customer');

/** `openingType` is empty until chosen: a customer usually owes the shop, and the shop a supplier. */
type Draft = TypedCustomer & { id: string; opening: string; openingType: EntryType | '' };

function blank(sought: string): Draft {
  const known = looksLikePhone(sought) ? { name: '', phone: sought } : { name: sought.trim(), phone: '' };
  return {
    id: newId(),
    ...known,
    email: '',
    address: '',
    category: '',
    kind: 'customer',
    opening: '',
    openingType: '',
  };
}

const openingTypeOf = (draft: Draft) => draft.openingType || (draft.kind === 'supplier' ? 'income' : 'expense');

function store(draft: Draft, openingNote: string) {
  const { id, opening: typed, openingType, ...fields } = draft;
  checkPhone(fields.phone);
  const amountPaise = parseOptionalRupees(typed);
  if (amountPaise === 0) return addCustomer(id, fields, { draft: DRAFT });
  if (amountPaise === null) throw new BahiError('bad_amount', { field: 'amountPaise' });
  return addCustomer(id, fields, {
    draft: DRAFT,
    opening: { type: openingTypeOf(draft), amountPaise, note: openingNote },
  });
}

interface Props {
  customers: Customer[];
  /** What was searched for and not found, which is likely who is being added. */
  sought: string;
  onClose: () => void;
}

export function AddCustomer({ customers, sought, onClose }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { draft, change: keep, current } = useDraft(DRAFT, () => blank(sought));
  const saving = useAttempt(t('customers.addFailed'), [...TEXT_FIELDS, 'amountPaise']);

  function change(fields: Partial<Draft>) {
    if (saving.isRunning()) return;
    saving.forget();
    keep(fields);
  }

  function close() {
    onClose();
    void clearDraft(DRAFT);
  }

  async function open(id: string) {
    close();
    if (sought) showOnly({});
    await navigate(`/customers/${id}`);
  }

  async function save() {
    await open(await store(current(), t('customers.opening')));
  }

  async function fromContacts() {
    const contact = await pickContact();
    if (contact) change(contact);
  }

  const form = { typed: draft, change, errorOf: saving.errorOf };
  const sharingPhone = draft.phone
    ? customers.filter(({ id, phone }) => id !== draft.id && samePhone(phone, draft.phone))
    : [];

  return (
    <Sheet
      variant="drawer"
      title={t('customers.add')}
      onClose={close}
      onSubmit={() => saving.run(save)}
      footer={
        <Button block type="submit" variant="primary">
          {t('words.save')}
        </Button>
      }
    >
      <SaveError error={saving.failure}>{saving.error}</SaveError>
      {canPickContact() && (
        <Button icon={BookUser} onClick={fromContacts}>
          {t('customers.fromContacts')}
        </Button>
      )}
      <CustomerField of={form} field="name" data-autofocus />
      <CustomerField of={form} field="phone" placeholder={t('words.optional')} />
      {sharingPhone.slice(0, 3).map((other) => (
        <Notice
          key={other.id}
          action={
            <Button
              variant="quiet"
              onClick={() => (other.archived ? revive(other).then(() => open(other.id)) : open(other.id))}
            >
              {t(other.archived ? 'customers.revive' : 'customers.open')}
            </Button>
          }
        >
          {t(other.archived ? 'customers.samePhoneArchived' : 'customers.samePhone', { name: other.name })}
        </Notice>
      ))}
      <KindSwitch of={form} />
      <AmountField
        label={t('customers.opening')}
        placeholder={t('words.optional')}
        error={saving.errorOf('amountPaise')}
        value={draft.opening}
        onChange={(opening) => change({ opening })}
      />
      {draft.opening && (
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
      )}
      <CustomerField of={form} field="email" placeholder={t('words.optional')} />
      <CustomerField of={form} field="address" placeholder={t('words.optional')} />
    </Sheet>
  );
}
