import { LANGUAGES, type Language } from '../kinds/rows';

export const PLACEHOLDERS = ['name', 'shop', 'amount', 'date', 'upi'] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];

type WithoutHyphen<Code extends string> = Code extends `${infer A}-${infer B}` ? `${A}${B}` : Code;
type TemplateField = `reminderTemplate${Capitalize<WithoutHyphen<Language>>}`;

/** Where the profile keeps a language's reminder: `reminderTemplateHi` for hi, `reminderTemplateHiLatn` for hi-Latn. */
export const templateField = (code: Language) =>
  `reminderTemplate${code.charAt(0).toUpperCase()}${code.slice(1).replace('-', '')}` as TemplateField;

/** The same value for each language's template. */
export const eachTemplate = <Value>(value: Value) =>
  Object.fromEntries(LANGUAGES.map((code) => [templateField(code), value])) as Record<TemplateField, Value>;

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

/** A reminder before its values are put in. */
export type Wording = { template: string; values: Record<Placeholder, string>; today: string };

const sentencesOf = (text: string) => text.split(/(?<=[.।!?]) +|\n/);

/** Replaces a date or an amount, but not the 2 Jan of 12 Jan, nor the ₹500 of ₹500.50. */
function replaceFigure(text: string, old: string, fresh: string): string {
  const literal = old.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return text.replace(new RegExp(`(?<!\\d)${literal}(?![.,]?\\d)`, 'g'), () => fresh);
}

/** A reminder that the owner reworded while `then` held, with the amount and the date that hold `now`. */
export function keepCurrent(reworded: string, then: Wording, now: Wording): string {
  const text = replaceFigure(reworded, then.values.amount, now.values.amount);
  const [old, fresh] = [then.values.date, now.values.date];
  if (old === fresh) return text;
  const dated = sentencesOf(now.template).filter((sentence) => sentence.includes('{date}'));
  if (dated.some((sentence) => sentence.includes('{amount}'))) {
    return replaceFigure(text, old || then.today, fresh || now.today);
  }
  const hasOld = (part: string) => old !== '' && replaceFigure(part, old, '') !== part;
  if (fresh === '') {
    // A sentence that the owner gave the amount to stays, as the template's would.
    const gone = sentencesOf(text).filter((sentence) => hasOld(sentence) && !sentence.includes(now.values.amount));
    const left = gone.reduce((rest, sentence) => rest.replace(` ${sentence}`, '').replace(sentence, ''), text);
    return replaceFigure(left, old, now.today).trim();
  }
  if (hasOld(text)) return replaceFigure(text, old, fresh);
  const added = fillTemplate(dated.join(' '), now.values, now.today);
  const anchor = sentencesOf(text).find((sentence) => sentence.includes(now.values.amount));
  if (added === '') return text;
  return anchor ? text.replace(anchor, () => `${anchor} ${added}`) : `${text} ${added}`;
}
