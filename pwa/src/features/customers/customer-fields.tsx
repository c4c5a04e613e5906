import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { stateOfGstin } from '../../ledger/gst/states';
import { CUSTOMER_KINDS, type Customer, type CustomerKind } from '../../ledger/kinds/customer';
import { TextField } from '../../ui/controls/field';
import { Segmented } from '../../ui/controls/segmented';
import { StateField } from '../../ui/controls/state-field';

export const TEXT_FIELDS = ['name', 'phone', 'email', 'address', 'category'] as const;
export type TypedCustomer = Record<(typeof TEXT_FIELDS)[number], string> & { kind: CustomerKind };

/** What is typed into a customer's form, and what is wrong with it. */
interface CustomerForm {
  typed: TypedCustomer;
  change: (fields: Partial<TypedCustomer>) => void;
  errorOf: (field: (typeof TEXT_FIELDS)[number]) => string | undefined;
}

const KEYBOARDS = {
  name: { autoCapitalize: 'words' },
  phone: { type: 'tel' },
  email: { type: 'email' },
  address: {},
  category: {},
};

type Props = { of: CustomerForm; field: keyof typeof KEYBOARDS } & Partial<ComponentProps<typeof TextField>>;

export function CustomerField({ of: form, field, ...input }: Props) {
  const { t } = useTranslation();
  const value = form.typed[field];
  return (
    <TextField
      autoComplete="off"
      label={t(`words.${field}`)}
      error={form.errorOf(field)}
      value={value}
      onChange={(text) => form.change({ [field]: text })}
      {...KEYBOARDS[field]}
      {...input}
    />
  );
}

export function KindSwitch({ of: form }: { of: CustomerForm }) {
  const { t } = useTranslation();
  return (
    <Segmented
      label={t('customers.kind')}
      value={form.typed.kind}
      options={CUSTOMER_KINDS.map((value) => ({ value, label: t(`words.${value}`) }))}
      onChange={(kind) => form.change({ kind })}
    />
  );
}

export type GstDetails = Partial<Pick<Customer, 'gstin' | 'state'>>;

type GstProps = { typed: GstDetails; error?: string; onChange: (fields: GstDetails) => void };

/** A GSTIN tells its own state. */
export function GstFields({ typed: { gstin = '', state = '' }, error, onChange }: GstProps) {
  const { t } = useTranslation();
  return (
    <>
      <TextField
        label={t('invoices.gstin')}
        placeholder={t('words.optional')}
        autoCapitalize="characters"
        autoComplete="off"
        spellCheck={false}
        error={error}
        value={gstin}
        onChange={(gstin) => onChange({ gstin })}
      />
      {!stateOfGstin(gstin) && <StateField value={state} onChange={(state) => onChange({ state })} />}
    </>
  );
}
