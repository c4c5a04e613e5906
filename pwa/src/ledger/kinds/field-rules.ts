// The server's rules for each field, checked here too so that a mistake shows in the form, not later in a queue.
import limits from '../../../../sync/contract/limits.json';
import { BahiError, type ErrorCode } from '../bahi-error';
import { readContact } from '../collect/contact';
import { isDate } from '../dates';
import { cleanBuyerGstin, cleanGstin, cleanUdyam, isEmail, isId, isUpiId } from '../identifiers';
import { CUSTOMER_KINDS, ENTRY_TYPES, LANGUAGES, MODES, PLANS, REPORT_PURPOSES } from './rows';
import type { CustomerFields, EntryFields, FieldValue, ProfileFields, ReportFields } from './rows';
import { isState } from '../gst/states';
import { isTemplate } from '../collect/template';
import { countCodePoints, isStorable, trim } from '../text';

/** Gives the value as it is stored, or throws. */
type Rule = (value: unknown, field: string) => FieldValue;
export type Rules<F> = Record<keyof F & string, Rule>;

const maxLength = limits.codePoints;

function refuse(code: ErrorCode, field: string): never {
  throw new BahiError(code, { field });
}

export const text = (maxCodePoints: number) => (value: unknown, field: string) => {
  if (typeof value !== 'string') refuse('bad_value', field);
  const trimmed = trim(value);
  if (!isStorable(trimmed)) refuse('bad_text', field);
  return countCodePoints(trimmed) > maxCodePoints ? refuse('too_long', field) : trimmed;
};

export const required =
  (code: ErrorCode, rule: Rule): Rule =>
  (value, field) =>
    typeof value === 'string' && trim(value) === '' ? refuse(code, field) : rule(value, field);

/** Text that is empty, or has a layout. `clean` gives its stored form, or says whether it fits as it is. */
export const formatted =
  (code: ErrorCode, clean: (text: string) => string | boolean | null, maxCodePoints = maxLength.name): Rule =>
  (value, field) => {
    const typed = text(maxCodePoints)(value, field);
    const cleaned = typed === '' || clean(typed) || refuse(code, field);
    return cleaned === true ? typed : cleaned;
  };

export const oneOf =
  (choices: readonly string[]): Rule =>
  (value, field) =>
    choices.find((choice) => choice === value) ?? refuse('bad_value', field);

const flag: Rule = (value, field) => (typeof value === 'boolean' ? value : refuse('bad_value', field));

export const integer =
  (code: ErrorCode, least: number, greatest: number): Rule =>
  (value, field) =>
    typeof value === 'number' && Number.isInteger(value) && value >= least && value <= greatest
      ? value
      : refuse(code, field);

export const ENTRY_RULES: Rules<EntryFields> = {
  customerId: formatted('bad_id', isId),
  type: required('entry_incomplete', oneOf(ENTRY_TYPES)),
  amountPaise: integer('bad_amount', 1, limits.maxAmountPaise),
  category: required('entry_incomplete', text(maxLength.category)),
  mode: oneOf(MODES),
  note: text(maxLength.note),
  date: required('bad_date', formatted('bad_date', isDate)),
  paymentFor: formatted('bad_id', isId),
};

export const CUSTOMER_RULES: Rules<CustomerFields> = {
  name: required('customer_name_required', text(maxLength.name)),
  phone: text(maxLength.phone),
  email: formatted('bad_email', isEmail, maxLength.email),
  address: text(maxLength.address),
  category: text(maxLength.category),
  kind: oneOf(CUSTOMER_KINDS),
  gstin: formatted('bad_gstin', cleanBuyerGstin),
  state: formatted('bad_state', isState),
  reminderDate: formatted('bad_date', isDate),
  archived: flag,
  creditLimitPaise: integer('bad_amount', 0, limits.maxAmountPaise),
  language: oneOf(['', ...LANGUAGES]),
  smsAlerts: flag,
  emailAlerts: flag,
  lastContact: formatted('bad_value', (typed) => readContact(typed) !== null),
  mergedInto: formatted('bad_id', isId),
};

/** Only an upload may name the picture, so it has no rule. */
export const PROFILE_RULES: Rules<Omit<ProfileFields, 'profileImage'>> = {
  name: required('name_required', text(maxLength.name)),
  phone: text(maxLength.phone),
  businessName: text(maxLength.name),
  gstNumber: formatted('bad_gstin', cleanGstin),
  composition: flag,
  state: formatted('bad_state', isState),
  udyamNumber: formatted('bad_udyam', cleanUdyam),
  businessType: text(maxLength.category),
  category: text(maxLength.category),
  address: text(maxLength.address),
  about: text(maxLength.about),
  upiId: formatted('bad_upi', isUpiId),
  onboarded: flag,
  plan: oneOf(PLANS),
  language: oneOf(LANGUAGES),
  reminderTemplateEn: formatted('bad_template', isTemplate, maxLength.template),
  reminderTemplateHi: formatted('bad_template', isTemplate, maxLength.template),
  reminderTemplatePa: formatted('bad_template', isTemplate, maxLength.template),
};

export const REPORT_RULES: Rules<ReportFields> = {
  purpose: oneOf(REPORT_PURPOSES),
  date: formatted('bad_date', isDate),
  countedPaise: integer('bad_amount', 0, limits.maxAmountPaise),
  expectedPaise: integer('bad_amount', -limits.maxSumPaise, limits.maxSumPaise),
  note: text(maxLength.note),
  name: text(maxLength.name),
  query: text(maxLength.query),
};

/** Checks the fields that are given, and returns them as they are stored. Anything without a rule is left out. */
export function cleanFields<F>(rules: Rules<F>, given: NoInfer<Partial<F>>): Partial<F> {
  const names = (Object.keys(rules) as (keyof F & string)[]).filter((name) => given[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, rules[name](given[name], name)])) as Partial<F>;
}

export function cleanReason(reason: string): string {
  return String(required('reason_required', text(maxLength.reason))(reason, 'reason'));
}

/** Those of `wanted` that `row` does not have already. */
export function changedFields<F extends object>(row: F, wanted: Partial<F>): Partial<F> {
  const changed = Object.entries(wanted).filter(([name, value]) => row[name as keyof F] !== value);
  return Object.fromEntries(changed) as Partial<F>;
}
