import i18next from 'i18next';
import { expect, test, vi } from 'vitest';
import { followLanguage } from './follow-language';

const network = vi.hoisted(() => ({ deliver: (_texts: object) => {} }));

vi.mock('../data/account/session', () => ({ useSession: { subscribe() {}, getState: () => ({ language: 'bn' }) } }));
vi.mock('../i18n/source-texts', () => {
  const texts = new Promise((resolve) => (network.deliver = resolve));
  return { sourceTexts: () => texts };
});
vi.mock('../ui/controls/language-choice', () => ({}));
vi.mock('../ui/overlays/toast', () => ({}));

test('a first screen whose language is slow to come is drawn in English, and changes when it arrives', async () => {
  await import('../i18n/source-texts');
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('document', { documentElement: { lang: 'en' } });
  vi.useFakeTimers();
  const draw = vi.fn();
  void followLanguage().then(draw);
  await vi.advanceTimersByTimeAsync(1000);
  expect(draw).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(draw).toHaveBeenCalled();
  expect(i18next.t('words.today')).toBe('Today');

  vi.useRealTimers();
  network.deliver({ words: { today: 'আজ' } });
  await vi.waitFor(() => expect(document.documentElement.lang).toBe('bn'), { timeout: 60_000 });
  expect(i18next.t('words.today')).toBe('আজ');
});
