import { BahiError } from '../bahi-error';
import { eachTemplate, isTemplate } from '../collect/template';
import { isState } from '../gst/states';
import { cleanBankAccount, cleanGstin, cleanIfsc, cleanUdyam, cleanUpiId } from '../identifiers';
import type { Declaration, ValuesOf } from './declaration';
import { flag, formatted, MAX_LENGTH, oneOf, required, text } from './field-rules';
import { LANGUAGES, type Origin } from './rows';

export const PLANS = ['free', 'basic', 'standard', 'premium'] as const;
export type Plan = (typeof PLANS)[number];

export const BANK_FIELDS = ['bankHolder', 'bankName', 'bankAccount', 'bankIfsc'] as const;

const fields = {
  name: required('name_required', text(MAX_LENGTH.name)),
  phone: text(MAX_LENGTH.phone),
  businessName: text(MAX_LENGTH.name),
  gstNumber: formatted('bad_gstin', cleanGstin),
  /** The shop pays GST under the composition scheme, and so charges none. */
  composition: flag,
  /** The screens show stock. It is worked out either way. */
  usesStock: flag,
  /** A GST state code. The GSTIN's own comes first. */
  state: formatted('bad_state', isState),
  udyamNumber: formatted('bad_udyam', cleanUdyam),
  businessType: text(MAX_LENGTH.category),
  category: text(MAX_LENGTH.category),
  address: text(MAX_LENGTH.address),
  about: text(MAX_LENGTH.about),
  upiId: formatted('bad_upi', cleanUpiId),
  /** Printed on bills, for a customer who pays by transfer. */
  bankHolder: text(MAX_LENGTH.name),
  bankName: text(MAX_LENGTH.name),
  bankAccount: formatted('bad_bank_account', cleanBankAccount),
  bankIfsc: formatted('bad_ifsc', cleanIfsc),
  /** Each new bill takes a copy. */
  billTerms: text(MAX_LENGTH.terms),
  logoOnBills: flag,
  usesCheques: flag,
  onboarded: flag,
  usesDeliveries: flag,
  /** Empty until one is chosen, and never again. */
  plan: oneOf<Plan | ''>(PLANS),
  language: oneOf(LANGUAGES),
  /** The owner's own wording of a reminder in each language; empty for the built-in one. */
  ...eachTemplate(formatted('bad_template', isTemplate, MAX_LENGTH.template)),
};

/** Only an upload may name the picture, so it has no rule. */
export type ProfileFields = ValuesOf<typeof fields> & { profileImage: string };

/** The shop's own details. Each shop has one from the start, with no id. */
export const PROFILE = {
  fields,
  operations: ['edit'],
  leastRoles: { edit: 'manager' },
  fieldRoles: {
    name: 'owner',
    upiId: 'owner',
    bankHolder: 'owner',
    bankName: 'owner',
    bankAccount: 'owner',
    bankIfsc: 'owner',
    plan: 'owner',
  },
  // Those that release 0.1.0 lacked.
  defaults: {
    bankHolder: '',
    bankName: '',
    bankAccount: '',
    bankIfsc: '',
    billTerms: '',
    logoOnBills: false,
    usesCheques: false,
    usesStock: false,
  },
  parents: {},
  summary: [],
  notFound: null,
  laterWins: ['language', 'onboarded', 'profileImage', 'usesDeliveries'],
  check({ onboarded, businessName }) {
    if (onboarded && businessName === '') throw new BahiError('business_name_required', { field: 'businessName' });
  },
} as const satisfies Declaration<typeof fields, ProfileFields>;

export type Profile = ProfileFields & Origin;
