import { describe, expect, test } from 'vitest';
import { english } from './english';
import { errorText } from './error-text';
import hindi from './hindi';
import { showLanguage } from './languages';
import punjabi from './punjabi';
import { bySubject } from './subjects';

function flatten(texts, prefix = '') {
  return Object.entries(texts).flatMap(([key, text]) =>
    typeof text === 'string' ? [[prefix + key, text]] : flatten(text, `${prefix}${key}.`),
  );
}

const placeholders = (texts) =>
  Object.fromEntries(flatten(texts).map(([key, text]) => [key, [...new Set(text.match(/{{.*?}}/g))].sort()]));

test('every English file is listed, so that its keys have types', () => {
  expect(english).toMatchObject(bySubject(import.meta.glob('./en/*.json', { eager: true, import: 'default' })));
});

describe.each([
  ['Hindi', hindi, /\p{Script=Gurmukhi}/u],
  ['Punjabi', punjabi, /\p{Script=Devanagari}/u],
])('%s', (_, texts, otherScript) => {
  test('has exactly the keys of English, each with the same placeholders', () => {
    expect(placeholders(texts)).toEqual(placeholders(english));
  });

  test('has no text that is blank, left in English or in the other script', () => {
    const originals = new Map(flatten(english));
    const leftInEnglish = (key, text) =>
      text === originals.get(key) && /[a-z]{3}/.test(text.replace(/{{.*?}}|WhatsApp/g, ''));
    const faulty = flatten(texts).filter(
      ([key, text]) => !text.trim() || leftInEnglish(key, text) || otherScript.test(text),
    );
    expect(faulty).toEqual([]);
  });
});

test('an error is told in the current language, and an unknown one gets the fallback', async () => {
  await showLanguage('hi');
  expect(errorText({ code: 'login_failed' })).toBe('ईमेल या पासवर्ड गलत है।');
  expect(errorText('offline')).toContain('इंटरनेट');
  expect(errorText(new TypeError('x'), 'fallback')).toBe('fallback');
  expect(errorText('constructor', 'fallback')).toBe('fallback');
});
