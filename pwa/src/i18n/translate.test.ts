import i18next from 'i18next';
import { afterEach, expect, test } from 'vitest';
import { LANGUAGES } from '../ledger/kinds/rows';
import { dotted } from '../ledger/text';
import { loadTranslator, showLanguage } from './languages';
import { t } from './translate';

afterEach(() => showLanguage('en'));

const textsIn = (group: object, prefix = ''): [string, string][] =>
  Object.entries(group).flatMap(([name, value]) =>
    typeof value === 'string' ? [[prefix + name, value]] : textsIn(value, `${prefix}${name}.`),
  );

test('a remembered text follows the language, and is never given for a key with options', async () => {
  expect(t('words.today')).toBe('Today');
  await showLanguage('hi');
  expect([t('words.today'), t('words.today', { lng: 'en' }), t('words.today')]).toEqual(['आज', 'Today', 'आज']);
});

test.each(LANGUAGES)('every text in %s is filled in as i18next would fill it', async (language) => {
  await loadTranslator(language);
  await showLanguage(language);
  const texts = textsIn(i18next.getResourceBundle(language, 'translation')).filter(([, text]) => text.includes('{{'));
  expect(texts.length).toBeGreaterThan(100);
  for (const [key, text] of texts) {
    const names = [...text.matchAll(/{{(\w+)}}/g)].map(([, name]) => name!).filter((name) => name !== 'count');
    for (const typed of ['', "₹1,200 <b> $& $' $1"]) {
      const values = Object.fromEntries(names.map((name) => [name, typed && `${name} ${typed}`]));
      expect(t(key as never, values), key).toBe(i18next.t(key as never, values));
    }
  }
});

test('a name that looks like a blank stays as it was typed', async () => {
  await loadTranslator('en');
  expect(t('money.entry', { what: '{{amount}} $t(words.today)', amount: '₹5' })).toBe('{{amount}} $t(words.today) ₹5');
});

test('an Urdu name does not turn round the figures that follow it', async () => {
  await loadTranslator('en');
  const values = { what: 'سلیم', amount: '₹5' };
  expect([t('money.entry', values), i18next.t('money.entry', values)]).toEqual(Array(2).fill('سلیم\u200e ₹5'));
  expect(dotted(['سلیم', '', false, '100 − 30', 'রতন'])).toBe('سلیم\u200e · 100 − 30 · রতন');
});
