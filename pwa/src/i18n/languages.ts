import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import type { Language } from '../ledger/rows';
import { english } from './english';

/** Each is named in its own script, so that it can be found by someone who cannot read the current one. */
export const languageNames: Record<Language, string> = { en: 'English', hi: 'हिन्दी', pa: 'ਪੰਜਾਬੀ' };

const loaders = { hi: () => import('./hindi'), pa: () => import('./punjabi') };

void i18next.use(initReactI18next).init({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: english } },
  initAsync: false,
  // React escapes what it renders, and messages for SMS must not hold entities.
  interpolation: { escapeValue: false },
});

export const isLoaded = (language: Language) => i18next.hasResourceBundle(language, 'translation');

let wanted: Language = 'en';

/** Loads a language if need be, and gives its words, whichever language the screen is in. */
export async function wordsIn(language: Language) {
  if (language !== 'en' && !isLoaded(language)) {
    i18next.addResourceBundle(language, 'translation', (await loaders[language]()).default);
  }
  return i18next.getFixedT(language);
}

/** Shows a language, unless another was asked for while it loaded. */
export async function showLanguage(language: Language) {
  wanted = language;
  if (language !== 'en') await wordsIn(language);
  if (wanted === language) await i18next.changeLanguage(language);
}
