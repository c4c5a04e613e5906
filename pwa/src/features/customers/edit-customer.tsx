import { Archive } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { editCustomer } from '../../data/commands';
import { useProfile } from '../../data/use-profile';
import { checkPhone } from '../../ledger/phone';
import type { Customer } from '../../ledger/rows';
import { stateOfGstin } from '../../ledger/states';
import { trim } from '../../ledger/text';
import { Button } from '../../ui/button';
import { Checkbox, FormError, TextField } from '../../ui/field';
import { Sheet } from '../../ui/sheet';
import { StateField } from '../../ui/state-field';
import { useAttempt } from '../../ui/use-attempt';
import { archive } from './archive';
import { CustomerField, KindSwitch, TEXT_FIELDS, type TypedCustomer } from './customer-fields';

export function EditCustomer({ customer, onClose }: { customer: Customer; onClose: () => void }) {
  const { t } = useTranslation();
  // Only what was touched is sent, so that another device's change to another field stands.
  const [opened] = useState(customer);
  const [touched, setTouched] = useState<Partial<TypedCustomer & Pick<Customer, 'gstin' | 'state'>>>({});
  const [noPhone, setNoPhone] = useState(customer.phone === '');
  const [phoneMissing, setPhoneMissing] = useState(false);
  const saving = useAttempt(t('customers.editFailed'), [...TEXT_FIELDS, 'gstin']);
  const isRegistered = Boolean(useProfile()?.gstNumber);
  const typed = { ...opened, ...touched };

  function change(fields: typeof touched) {
    saving.forget();
    setPhoneMissing(false);
    if (fields.phone) setNoPhone(false);
    setTouched((earlier) => ({ ...earlier, ...fields }));
  }

  async function save() {
    if (!noPhone && trim(typed.phone) === '') return setPhoneMissing(true);
    checkPhone(touched.phone ?? '');
    await editCustomer(opened, touched);
    onClose();
  }

  const form = { typed, change, errorOf: saving.errorOf };
  return (
    <Sheet
      title={t('customers.edit')}
      onClose={onClose}
      onSubmit={() => saving.run(save)}
      footer={
        <Button block type="submit" variant="primary">
          {t('words.save')}
        </Button>
      }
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
          onChange={({ target }) => {
            setNoPhone(target.checked);
            change({ phone: target.checked ? '' : opened.phone });
          }}
        />
      </div>
      <CustomerField of={form} field="email" />
      <CustomerField of={form} field="address" />
      <CustomerField of={form} field="category" />
      {(isRegistered || customer.gstin !== '') && (
        <>
          <TextField
            label={t('invoices.gstin')}
            autoCapitalize="characters"
            autoComplete="off"
            spellCheck={false}
            error={saving.errorOf('gstin')}
            value={typed.gstin}
            onChange={({ target }) => change({ gstin: target.value })}
          />
          {!stateOfGstin(typed.gstin) && <StateField value={typed.state} onChange={(state) => change({ state })} />}
        </>
      )}
      <KindSwitch of={form} />
      {!customer.archived && (
        <div>
          <Button block icon={Archive} onClick={() => archive(customer).then(onClose)}>
            {t('customers.archive')}
          </Button>
          <p className="muted small">{t('customers.archiveHint')}</p>
        </div>
      )}
    </Sheet>
  );
}
