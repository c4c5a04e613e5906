import { t, type ParseKeys } from 'i18next';
import { categoryName } from '../../i18n/category-name';
import { formatDate } from '../../i18n/dates';
import { languageNames } from '../../i18n/languages';
import { isDate } from '../../ledger/dates';
import { formatRupees } from '../../ledger/money';
import { CUSTOMER_KINDS, LANGUAGES, MODES, PLANS, type FieldValue } from '../../ledger/rows';

/** In the order they are shown. */
const LABELS = new Map<string, ParseKeys>([
  ['customerId', 'words.customer'],
  ['type', 'attention.fields.type'],
  ['amountPaise', 'words.amount'],
  ['name', 'words.name'],
  ['businessName', 'profile.fields.businessName'],
  ['date', 'words.date'],
  ['note', 'words.note'],
  ['mode', 'words.mode'],
  ['category', 'words.category'],
  ['kind', 'attention.fields.type'],
  ['phone', 'words.phone'],
  ['email', 'words.email'],
  ['address', 'words.address'],
  ['reminderDate', 'attention.fields.reminderDate'],
  ['archived', 'attention.fields.archived'],
  ['businessType', 'profile.fields.businessType'],
  ['about', 'profile.fields.about'],
  ['upiId', 'profile.fields.upiId'],
  ['gstNumber', 'profile.fields.gstNumber'],
  ['gstin', 'invoices.gstin'],
  ['state', 'invoices.state'],
  ['composition', 'invoices.composition'],
  ['udyamNumber', 'profile.fields.udyamNumber'],
  ['plan', 'settings.plan'],
  ['language', 'settings.language'],
  ['creditLimitPaise', 'logs.fields.creditLimitPaise'],
  ['smsAlerts', 'logs.fields.smsAlerts'],
  ['emailAlerts', 'logs.fields.emailAlerts'],
  ['reminderTemplateEn', 'logs.fields.reminderTemplateEn'],
  ['reminderTemplateHi', 'logs.fields.reminderTemplateHi'],
  ['reminderTemplatePa', 'logs.fields.reminderTemplatePa'],
]);

export function fieldsOf(typed: object): { field: string; label: string }[] {
  return [...LABELS].filter(([field]) => field in typed).map(([field, key]) => ({ field, label: t(key) }));
}

/** The values that a field may take, with their names; nothing for a field of free text. */
export function choicesOf(field: string): [value: string, name: string][] | undefined {
  switch (field) {
    case 'type':
      return [
        ['income', t('words.received')],
        ['expense', t('words.given')],
      ];
    case 'mode':
      return MODES.map((mode) => [mode, t(`words.modes.${mode}`)]);
    case 'kind':
      return CUSTOMER_KINDS.map((kind) => [kind, t(`words.${kind}`)]);
    case 'plan':
      return PLANS.map((plan) => [plan, t(`plans.names.${plan}`)]);
    case 'language':
      return LANGUAGES.map((language) => [language, languageNames[language]]);
  }
}

export const isDateField = (field: string) => field === 'date' || field === 'reminderDate';

/** A value in words. It may be the very thing that was refused, so whatever cannot be read is shown as it is. */
export function valueText(field: string, value: FieldValue | undefined): string {
  if (value === undefined || value === '') return '—';
  if (typeof value === 'boolean') return t(value ? 'attention.yes' : 'attention.no');
  if (typeof value === 'number') return Number.isSafeInteger(value) && value >= 0 ? formatRupees(value) : String(value);
  if (isDateField(field) && isDate(value)) return formatDate(value);
  if (field === 'category') return categoryName(value);
  return choicesOf(field)?.find(([choice]) => choice === value)?.[1] ?? value;
}
