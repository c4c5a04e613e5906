import { t } from 'i18next';
import { useCustomer } from '../../data/use-customers';
import { categoryName } from '../../i18n/category-name';
import { formatDate } from '../../i18n/dates';
import { stateName } from '../../i18n/invoice-words';
import { languageNames } from '../../i18n/languages';
import { directionOf } from '../../i18n/money-words';
import { formatRupees } from '../../ledger/money';
import type { CustomerKind, EntryType, FieldValue, Language, Mode, Plan } from '../../ledger/rows';

/** A field that is not here, such as `deleted`, is already told by the line's headline. */
const FIELD_NAMES = {
  amountPaise: 'words.amount',
  type: 'entries.type',
  customerId: 'words.customer',
  date: 'words.date',
  mode: 'words.mode',
  category: 'words.category',
  note: 'words.note',
  name: 'words.name',
  phone: 'words.phone',
  email: 'words.email',
  address: 'words.address',
  kind: 'customers.kind',
  reminderDate: 'customers.reminder.date',
  businessName: 'profile.fields.businessName',
  businessType: 'profile.fields.businessType',
  about: 'profile.fields.about',
  upiId: 'profile.fields.upiId',
  gstNumber: 'profile.fields.gstNumber',
  gstin: 'invoices.gstin',
  state: 'invoices.state',
  composition: 'invoices.composition',
  udyamNumber: 'profile.fields.udyamNumber',
  plan: 'settings.plan',
  language: 'settings.language',
  creditLimitPaise: 'logs.fields.creditLimitPaise',
  smsAlerts: 'logs.fields.smsAlerts',
  emailAlerts: 'logs.fields.emailAlerts',
  reminderTemplateEn: 'logs.fields.reminderTemplateEn',
  reminderTemplateHi: 'logs.fields.reminderTemplateHi',
  reminderTemplatePa: 'logs.fields.reminderTemplatePa',
} as const;

const isNamed = (field: string): field is keyof typeof FIELD_NAMES => Object.hasOwn(FIELD_NAMES, field);

function CustomerName({ id }: { id: string }) {
  return useCustomer(id)?.name ?? '…';
}

function Value({ field, value }: { field: string; value: FieldValue }) {
  if (value === '' || value === 0) return t('logs.nothing');
  if (typeof value === 'boolean') return t(value ? 'logs.on' : 'logs.off');
  const text = String(value);
  switch (field) {
    case 'amountPaise':
    case 'creditLimitPaise':
      return formatRupees(Number(value));
    case 'customerId':
      return <CustomerName id={text} />;
    case 'date':
    case 'reminderDate':
      return formatDate(text);
    case 'type':
      return t(`words.${directionOf(value as EntryType)}`);
    case 'mode':
      return t(`words.modes.${value as Mode}`);
    case 'kind':
      return t(`words.${value as CustomerKind}`);
    case 'category':
      return categoryName(text);
    case 'state':
      return stateName(t, text);
    case 'plan':
      return t(`plans.names.${value as Plan}`);
    case 'language':
      return languageNames[value as Language];
    default:
      return text;
  }
}

/** One field's value before and after. A new row has no `before`. */
export function FieldChange({ field, before, after }: { field: string; before?: FieldValue; after: FieldValue }) {
  if (!isNamed(field)) return null;
  return (
    <p>
      {t(FIELD_NAMES[field])}:{' '}
      {before !== undefined && (
        <>
          <del className="muted">
            <Value field={field} value={before} />
          </del>{' '}
          →{' '}
        </>
      )}
      <ins>
        <Value field={field} value={after} />
      </ins>
    </p>
  );
}
