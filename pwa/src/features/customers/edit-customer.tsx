import { Archive } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commitDraft } from '../../data/commands';
import { editCustomer } from '../../data/customers/write-customers';
import { clearDraft } from '../../data/drafts/drafts';
import { draftKey } from '../../data/drafts/tab';
import { useDraft } from '../../data/drafts/use-draft';
import { useWillAsk } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import type { Customer } from '../../ledger/kinds/customer';
import { differing, isEmpty } from '../../ledger/kinds/edits';
import { valuesOf } from '../../ledger/kinds/history';
import { checkPhone } from '../../ledger/customers/phone';
import { trim } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { Checkbox, FormError } from '../../ui/controls/field';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { orHeld } from '../../ui/overlays/or-toast';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { AreaField } from './area-field';
import { announceArchived } from './archive';
import {
  CustomerField,
  GstFields,
  KindSwitch,
  TEXT_FIELDS,
  type GstDetails,
  type TypedCustomer,
} from './customer-fields';

type Touched = Partial<TypedCustomer> & GstDetails;

export function EditCustomer({ customer, onClose }: { customer: Customer; onClose: () => void }) {
  const { t } = useTranslation();
  const key = draftKey(`customer-${customer.id}`);
  // Only what was touched is sent, so that another device's change to another field stands.
  const { draft, change: keep } = useDraft(key, { opened: customer, touched: {} as Touched });
  const { opened, touched } = draft;
  const [noPhone, setNoPhone] = useState(customer.phone === '');
  const [phoneMissing, setPhoneMissing] = useState(false);
  const saving = useAttempt(t('customers.editFailed'), [...TEXT_FIELDS, 'gstin']);
  const isRegistered = Boolean(useProfile()?.gstNumber);
  const asks = useWillAsk('customer', 'edit', customer);
  const typed = { ...customer, ...touched };

  function change(fields: Touched) {
    if (saving.isRunning()) return;
    saving.forget();
    setPhoneMissing(false);
    if (fields.phone) setNoPhone(false);
    keep((earlier) => ({
      // A draft may be days old. Each field was seen as it stood when it was first touched.
      opened: { ...customer, ...valuesOf(earlier.opened, earlier.touched) },
      touched: { ...earlier.touched, ...fields },
    }));
  }

  function close() {
    onClose();
    void clearDraft(key);
  }

  async function save(also?: { archived: true }) {
    if (!noPhone && trim(typed.phone) === '') return setPhoneMissing(true);
    checkPhone(touched.phone ?? '');
    const saved = await orHeld(
      commitDraft(key, editCustomer, { ...opened, archived: customer.archived }, { ...touched, ...also }),
    );
    onClose();
    if (also && saved !== 'held') announceArchived(typed);
  }

  const form = { typed, change, errorOf: saving.errorOf };
  return (
    <Sheet
      title={t('customers.edit')}
      onClose={close}
      onSubmit={() => saving.run(save)}
      unsaved={!isEmpty(differing(opened, touched))}
      footer={<SubmitButton asks={asks} />}
    >
      <FormError>{saving.error}</FormError>
      <CustomerField of={form} field="name" />
      <div>
        <CustomerField
          of={form}
          field="phone"
          error={phoneMissing ? t('customers.phoneRequired') : saving.errorOf('phone')}
        />
        <Checkbox
          label={t('customers.noPhone')}
          checked={noPhone}
          onChange={(checked) => {
            setNoPhone(checked);
            change({ phone: checked ? '' : customer.phone });
          }}
        />
      </div>
      <CustomerField of={form} field="email" />
      <CustomerField of={form} field="address" />
      <AreaField of={form} />
      {(isRegistered || customer.gstin !== '') && (
        <GstFields typed={typed} error={saving.errorOf('gstin')} onChange={change} />
      )}
      <KindSwitch of={form} />
      {!customer.archived && (
        <div>
          <Button block icon={Archive} onClick={() => saving.run(() => save({ archived: true }))}>
            {t('customers.archive')}
          </Button>
          <p className="muted small">
            {t('customers.archiveHint')} {asks && t('held.askFirst')}
          </p>
        </div>
      )}
    </Sheet>
  );
}
