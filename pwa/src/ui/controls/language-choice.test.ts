import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { isLoaded, loadTranslator } from '../../i18n/languages';
import { t } from '../../i18n/translate';
import { LanguageChoice, useLanguageChoice } from './language-choice';

const SelectField = vi.hoisted(() => vi.fn(() => null));

vi.mock('react-i18next', () => ({ useTranslation: () => ({ t }) }));
vi.mock('./select-field', () => ({ SelectField }));
vi.mock('../overlays/toast', () => ({}));

function choose(Choice, language) {
  const onChange = vi.fn();
  renderToStaticMarkup(createElement(Choice, { value: 'en', onChange }));
  SelectField.mock.lastCall[0].onChange(language);
  return onChange;
}

test("a document's language counts before it has loaded, so a tap on Download waits for it", async () => {
  const onChange = choose(LanguageChoice, 'bn');
  expect(isLoaded('bn')).toBe(false);
  expect(onChange.mock.calls).toEqual([['bn']]);
  expect((await loadTranslator('bn'))('words.today')).toBe('আজ');
});

test('a language that is to be stored counts only once it has loaded', async () => {
  const Stored = ({ value, onChange }) => createElement(LanguageChoice, useLanguageChoice(value, onChange));
  const onChange = choose(Stored, 'ta');
  expect(onChange).not.toHaveBeenCalled();
  await loadTranslator('ta');
  await new Promise((resolve) => setTimeout(resolve));
  expect(onChange.mock.calls).toEqual([['ta']]);
});
