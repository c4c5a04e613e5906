import type { Invoice } from '../invoices/invoice';

/** Those in which money moves. */
export const PAID_MODES = ['cash', 'upi', 'bank'] as const;
export const MODES = [...PAID_MODES, 'credit'] as const;
export const PLANS = ['free', 'basic', 'standard', 'premium'] as const;
export const LANGUAGES = ['en', 'hi', 'pa'] as const;
export const ENTRY_TYPES = ['income', 'expense'] as const;
export const CUSTOMER_KINDS = ['customer', 'supplier'] as const;
export const REPORT_PURPOSES = ['dayClose', 'custom'] as const;

export type Mode = (typeof MODES)[number];
export type Plan = (typeof PLANS)[number];
export type Language = (typeof LANGUAGES)[number];
/** `income` is money received; `expense` is money or goods given. */
export type EntryType = (typeof ENTRY_TYPES)[number];
export type CustomerKind = (typeof CUSTOMER_KINDS)[number];

export type FieldValue = string | number | boolean;
export type Fields = Record<string, FieldValue>;

/** One change in a row's history. Undoing each `old` from the end gives every earlier state. */
export type Change = {
  id: string;
  op: 'edit' | 'delete' | 'restore' | 'revive';
  by: string;
  at: string;
  why?: string;
  /** Stands in for `why`, which is then in English, when the owner did not make the change by hand. */
  cause?: 'import-undone';
  old?: Fields;
  /** What a change wanted, when it lost in a merge and so altered nothing. */
  lost?: Fields;
};

export type Origin = { createdAt: string; createdBy: string; history?: Change[] };

export type ProfileFields = {
  name: string;
  phone: string;
  businessName: string;
  profileImage: string;
  gstNumber: string;
  /** The shop pays GST under the composition scheme, and so charges none. */
  composition: boolean;
  /** A GST state code. The GSTIN's own comes first. */
  state: string;
  udyamNumber: string;
  businessType: string;
  category: string;
  address: string;
  about: string;
  upiId: string;
  onboarded: boolean;
  plan: Plan | '';
  language: Language;
  /** The owner's own wording of a reminder in each language; empty for the built-in one. */
  reminderTemplateEn: string;
  reminderTemplateHi: string;
  reminderTemplatePa: string;
};

export type CustomerFields = {
  name: string;
  phone: string;
  email: string;
  address: string;
  category: string;
  kind: CustomerKind;
  gstin: string;
  state: string;
  reminderDate: string;
  archived: boolean;
  /** It only ever warns. Zero is no limit. */
  creditLimitPaise: number;
  /** Of messages and statements; empty for the shop's own. */
  language: Language | '';
  smsAlerts: boolean;
  emailAlerts: boolean;
  /** The draft or call that the owner last opened: see `contact.ts`. */
  lastContact: string;
  /** The customer in whose account their entries are, if any: see `accounts.ts`. */
  mergedInto?: string;
};

export type EntryFields = {
  /** Empty for the shop's own income and spending. */
  customerId: string;
  type: EntryType;
  amountPaise: number;
  category: string;
  mode: Mode;
  note: string;
  date: string;
  /** The invoice that it settles, if any. */
  paymentFor?: string;
};

/** What an owner keeps from the reports: a day's close, or a custom report. It can be deleted, and never edited. */
export type ReportFields = {
  purpose: (typeof REPORT_PURPOSES)[number];
  /** A day close has the cash that was counted, and what the book then said there should be. */
  date: string;
  countedPaise: number;
  expectedPaise: number;
  note: string;
  /** A custom report has a name, and its choices as the query of a URL. */
  name: string;
  query: string;
};

export type Report = { id: string; deleted: boolean } & ReportFields & Origin;
export type Profile = ProfileFields & Origin;
export type Customer = { id: string } & CustomerFields & Origin;
/** With `invoiceId`, it belongs to that invoice or credit note and changes only with it. */
export type Entry = { id: string; deleted: boolean; invoiceId?: string } & EntryFields & Origin;

/** Enough to find an entry: entries are stored by customer and date, with no index by id. */
export type EntryRef = Pick<Entry, 'id' | 'customerId' | 'date'>;

export type Rows = { profile: Profile; customer: Customer; report: Report; invoice: Invoice; entry: Entry };
export type Kind = keyof Rows;
export type Row = Rows[Kind];

/** In the order that rows depend on each other. */
export const KINDS: readonly Kind[] = ['profile', 'customer', 'report', 'invoice', 'entry'];

/** The profile is the only one of its kind, and has the empty id. */
export function idOf(row: Row): string {
  return 'id' in row ? row.id : '';
}
