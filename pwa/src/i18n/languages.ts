import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import type { Language } from '../ledger/kinds/rows';
import { firstWords } from './first-words';

/** Each is named in its own script, so that it can be found by someone who cannot read the current one. */
export { default as languageNames } from '../../../sync/contract/languages.json';

/** Each language but English is one script, which is fetched when it is first needed. */
const loaders = import.meta.glob<object>('./*/*.ts', { import: 'default' });

void i18next.use(initReactI18next).init({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: { ...firstWords } } },
  initAsync: false,
  // React escapes what it renders, and messages for SMS must not hold entities.
  interpolation: { escapeValue: false },
});

export const isLoaded = (language: Language) => i18next.hasResourceBundle(language, 'translation');

function addWords(language: Language, words: object) {
  i18next.addResourceBundle(language, 'translation', words, false, false, { skipCopy: true });
}

let wanted: Language = 'en';

let allEnglish: Promise<unknown> | undefined;

/** Goes around the import of any screen but the first, which may use English beyond `firstWords`. */
export async function withAllWords<Module>(loading: Promise<Module>): Promise<Module> {
  const adding = async () => addWords('en', (await import('./english')).english);
  allEnglish ??= adding().catch((error: unknown) => {
    allEnglish = undefined;
    throw error;
  });
  return (await Promise.all([loading, allEnglish]))[0];
}

async function load(language: Language): Promise<void> {
  if (language === 'en' || isLoaded(language)) return;
  const loader = loaders[`./${language}/${language}.ts`];
  if (loader) addWords(language, await loader());
}

/** Loads a language if need be, and gives its words, whichever language the screen is in. */
export async function wordsIn(language: Language) {
  await withAllWords(load(language));
  return i18next.getFixedT(language);
}

/** Shows a language, unless another was asked for while it loaded. */
export async function showLanguage(language: Language) {
  wanted = language;
  if (language !== 'en') await load(language);
  if (wanted === language) await i18next.changeLanguage(language);
}
