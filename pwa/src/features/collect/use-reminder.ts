import { t } from 'i18next';
import { noteContact } from '../../data/collect/collecting';
import type { Asked } from '../../data/collect/read-debts';
import { commit } from '../../data/commands';
import { useProfile } from '../../data/profile/use-profile';
import { useLink } from '../../data/remarks/use-link';
import { withLink } from '../../i18n/customer-words';
import { formatDate, formatMonth } from '../../i18n/dates';
import { useLanguageReady } from '../../i18n/use-language';
import { monthBefore } from '../../ledger/bills/months';
import type { ContactWay } from '../../ledger/collect/contact';
import { askedPaiseOf, notDuePaiseOf } from '../../ledger/collect/round';
import { languageOf } from '../../ledger/customers/language';
import { monthOf } from '../../ledger/dates';
import { formatRupees } from '../../ledger/money/money';
import type { ProfileFields } from '../../ledger/kinds/profile';
import type { Language } from '../../ledger/kinds/rows';
import { fillTemplate, templateField, type Wording } from '../../ledger/collect/template';
import { orToast } from '../../ui/overlays/or-toast';
import { useContactLinks } from '../../ui/use-contact-links';
import { useToday } from '../../ui/use-today';

/** It leaves out the name, since a book often knows a customer by one that is not meant for their eyes. */
export const builtInTemplate = (lng: Language) => t('collect.templates.builtIn', { lng });

type Debt = { name: string; duePaise: number; reminderDate: string };

function wordingOf(template: string, language: Language, shop: ProfileFields, debt: Debt, today: string): Wording {
  const values = {
    name: debt.name,
    shop: shop.businessName,
    amount: formatRupees(debt.duePaise),
    date: debt.reminderDate >= today ? formatDate(debt.reminderDate, language) : '',
    upi: shop.upiId,
  };
  return { template, values, today: formatDate(today, language) };
}

export const textOf = ({ template, values, today }: Wording) => fillTemplate(template, values, today);

export const wordReminder = (...of: Parameters<typeof wordingOf>) => textOf(wordingOf(...of));

/** A reminder in the customer's own language. There is none while that or their link loads, or if they owe nothing. */
export function useReminderWording(customer: Asked | undefined): Wording | undefined {
  const shop = useProfile();
  const today = useToday();
  const language = languageOf(customer, shop);
  const due = customer ? askedPaiseOf(customer) : 0;
  const link = useLink(customer?.id ?? '');
  if (!useLanguageReady(language) || !shop || !customer || link === undefined || due <= 0) return undefined;
  const lines = [shop[templateField(language)] || builtInTemplate(language)];
  if (customer.billPaise)
    lines.push(t('round.forBill', { month: formatMonth(monthBefore(monthOf(today)), language), lng: language }));
  const notDue = notDuePaiseOf(customer);
  if (notDue > 0) lines.push(t('round.notDue', { amount: formatRupees(notDue), lng: language }));
  const template = withLink(lines.join('\n'), link, language);
  const debt = { name: customer.name, reminderDate: customer.remindOn, duePaise: due };
  return wordingOf(template, language, shop, debt, today);
}

/** Links that call someone or word their reminder, and log that they were opened. */
export function useReminderLinks(customer: Asked) {
  const wording = useReminderWording(customer);
  const log = (way: ContactWay) => void orToast(() => commit(noteContact, customer.id, way));
  return { hasMessage: wording !== undefined, ...useContactLinks(customer.phone, wording ? textOf(wording) : '', log) };
}
