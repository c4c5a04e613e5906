import { t, type ParseKeys } from 'i18next';
import { categoryName } from './category-name';
import { formatDate } from './dates';
import { weekdayName } from './delivery-words';
import { stateName } from './invoice-words';
import { languageNames } from './languages';
import { templateField } from '../ledger/collect/template';
import { isDate } from '../ledger/dates';
import { formatRupees } from '../ledger/money/money';
import { formatPercent, formatQuantity } from '../ledger/money/quantity';
import { REPEATS } from '../ledger/kinds/standing-order';
import { PLANS } from '../ledger/kinds/profile';
import { MODES } from '../ledger/kinds/entry';
import { CHEQUE_STATUSES } from '../ledger/kinds/cheque';
import { CUSTOMER_KINDS } from '../ledger/kinds/customer';
import { LANGUAGES, type FieldValue } from '../ledger/kinds/rows';
import { COUNT_CAUSES } from '../ledger/kinds/stock-count';

// How a row's fields and their values are worded, alike in the logs and under Needs attention.

/** In the order they are shown. A field that is not here, such as `deleted`, is told some other way. */
const LABELS = new Map<string, ParseKeys>([
  ['customerId', 'words.customer'],
  ['type', 'entries.type'],
  ['mark', 'orders.fields.mark'],
  ['amountPaise', 'words.amount'],
  ['name', 'words.name'],
  ['unit', 'orders.fields.unit'],
  ['salePricePaise', 'items.fields.salePrice'],
  ['priceIncludesTax', 'items.fields.priceIncludesTax'],
  ['costPricePaise', 'items.fields.costPrice'],
  ['hsn', 'invoices.editor.hsn'],
  ['rateBp', 'items.fields.rate'],
  ['barcode', 'items.fields.barcode'],
  ['lowStockMilli', 'items.fields.lowStock'],
  ['businessName', 'profile.fields.businessName'],
  ['quantityMilli', 'invoices.editor.quantity'],
  ['ratePaise', 'orders.fields.ratePaise'],
  ['repeat', 'orders.fields.repeat'],
  ['weekdays', 'orders.fields.weekdays'],
  ['dayOfMonth', 'orders.fields.dayOfMonth'],
  ['startDate', 'orders.fields.startDate'],
  ['endDate', 'orders.fields.endDate'],
  ['place', 'orders.fields.place'],
  ['usesDeliveries', 'deliveries.title'],
  ['date', 'words.date'],
  ['unitCostPaise', 'stock.count.cost'],
  ['cause', 'words.reason'],
  ['note', 'words.note'],
  ['takenBy', 'logs.fields.takenBy'],
  ['status', 'cheques.status'],
  ['statusDate', 'cheques.statusDate'],
  ['number', 'cheques.number'],
  ['bank', 'cheques.bank'],
  ['mode', 'words.mode'],
  ['category', 'words.category'],
  ['kind', 'customers.kind'],
  ['phone', 'words.phone'],
  ['email', 'words.email'],
  ['address', 'words.address'],
  ['reminderDate', 'customers.reminder.date'],
  ['archived', 'logs.fields.archived'],
  ['businessType', 'profile.fields.businessType'],
  ['about', 'profile.fields.about'],
  ['upiId', 'profile.fields.upiId'],
  ['bankHolder', 'terms.bankHolder'],
  ['bankName', 'terms.bankName'],
  ['bankAccount', 'terms.bankAccount'],
  ['bankIfsc', 'terms.bankIfsc'],
  ['billTerms', 'terms.billTerms'],
  ['logoOnBills', 'terms.logoOnBills'],
  ['creditDays', 'terms.creditDays'],
  ['usesCheques', 'cheques.use'],
  ['gstNumber', 'profile.fields.gstNumber'],
  ['gstin', 'invoices.gstin'],
  ['state', 'invoices.state'],
  ['composition', 'invoices.composition'],
  ['usesStock', 'stock.switch'],
  ['udyamNumber', 'profile.fields.udyamNumber'],
  ['plan', 'settings.plan'],
  ['language', 'settings.language'],
  ['creditLimitPaise', 'logs.fields.creditLimitPaise'],
  ['smsAlerts', 'logs.fields.smsAlerts'],
  ['emailAlerts', 'logs.fields.emailAlerts'],
  ['answer', 'remarks.shopsAnswer'],
  ['handled', 'remarks.handled'],
  ...LANGUAGES.map((code) => [templateField(code), 'logs.fields.reminderTemplate'] as const),
]);

export function fieldLabel(field: string): string | undefined {
  const key = LABELS.get(field);
  const code = LANGUAGES.find((code) => templateField(code) === field);
  return key && t(key, { language: code && languageNames[code] });
}

export function fieldsOf(typed: object): { field: string; label: string }[] {
  return [...LABELS.keys()]
    .filter((field) => field in typed)
    .map((field) => ({ field, label: fieldLabel(field) ?? '' }));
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
    case 'status':
      return CHEQUE_STATUSES.map((status) => [status, t(`cheques.statuses.${status}`)]);
    case 'kind':
      return CUSTOMER_KINDS.map((kind) => [kind, t(`words.${kind}`)]);
    case 'cause':
      return COUNT_CAUSES.map((cause) => [cause, t(`stock.causes.${cause}`)]);
    case 'plan':
      return PLANS.map((plan) => [plan, t(`plans.names.${plan}`)]);
    case 'repeat':
      return REPEATS.map((repeat) => [repeat, t(`orders.repeats.${repeat}`)]);
    case 'language':
      return LANGUAGES.map((language) => [language, languageNames[language]]);
  }
}

export const isDateField = (field: string) => field === 'date' || field.endsWith('Date');

export const isCount = (field: string) => field === 'dayOfMonth' || field === 'place';

/** A value in words. It may be the very thing that was refused, so whatever cannot be read is shown as it is. */
export function valueText(field: string, value: FieldValue | undefined): string {
  if (value === undefined || value === '' || (field === 'creditLimitPaise' && value === 0)) return t('logs.nothing');
  if (typeof value === 'number' && field.endsWith('Bp')) return formatPercent(value);
  if (typeof value === 'number' && field.endsWith('Milli')) return formatQuantity(value);
  if (field === 'creditDays') return value ? t('terms.days', { count: Number(value) }) : t('logs.nothing');
  if (isCount(field)) return String(value);
  if (field === 'weekdays')
    return String(value)
      .replace(/[1-7]/g, (day) => ` ${weekdayName(Number(day))}`)
      .trim();
  if (field.endsWith('Alerts') || field === 'usesDeliveries') return t(value ? 'logs.on' : 'logs.off');
  if (typeof value === 'boolean') return t(value ? 'attention.yes' : 'attention.no');
  if (typeof value === 'number') return Number.isSafeInteger(value) && value >= 0 ? formatRupees(value) : String(value);
  if (isDateField(field) && isDate(value)) return formatDate(value);
  if (field === 'category') return categoryName(value);
  if (field === 'state') return stateName(t, value);
  return choicesOf(field)?.find(([choice]) => choice === value)?.[1] ?? value;
}
