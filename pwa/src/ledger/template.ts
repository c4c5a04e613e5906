import type { Language } from './rows';

export const PLACEHOLDERS = ['name', 'shop', 'amount', 'date', 'upi'] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];

/** Where the profile keeps each language's reminder. */
export const TEMPLATE_FIELDS = {
  en: 'reminderTemplateEn',
  hi: 'reminderTemplateHi',
  pa: 'reminderTemplatePa',
} as const satisfies Record<Language, string>;

const ANY_PLACEHOLDER = new RegExp(`\\{(${PLACEHOLDERS.join('|')})\\}`, 'g');

/** A stray brace is nearly always a mistyped placeholder, which the customer would otherwise get to read. */
export function isTemplate(text: string): boolean {
  return text.includes('{amount}') && !/[{}]/.test(text.replace(ANY_PLACEHOLDER, ''));
}

/**
 * Words a reminder. A sentence that asks for an empty value is left out, unless it has the amount too: then `today`
 * stands in for the date. Values are put in last and once, so a name is never read as part of the template.
 */
export function fillTemplate(template: string, values: Record<Placeholder, string>, today: string): string {
  const lacks = (sentence: string) =>
    PLACEHOLDERS.some((name) => values[name] === '' && sentence.includes(`{${name}}`));
  const lines = template.split('\n').flatMap((line) => {
    const kept = line.split(/(?<=[.।!?]) +/).filter((sentence) => sentence.includes('{amount}') || !lacks(sentence));
    return kept.length > 0 ? [kept.join(' ')] : [];
  });
  const filled = { ...values, date: values.date || today };
  return lines.join('\n').replace(ANY_PLACEHOLDER, (_, name: Placeholder) => filled[name]);
}
