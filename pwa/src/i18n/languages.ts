import i18next from 'i18next';
import { BahiError } from '../ledger/bahi-error';
import type { Language } from '../ledger/kinds/rows';
import { getOrAdd } from '../ledger/maps';
import { endRightToLeft } from '../ledger/text';
import { loginEnglish } from './login-english';

/** Each is named in its own script, so that it can be found by someone who cannot read the current one. */
export { default as languageNames } from '../../../sync/contract/languages.json';

/** In a build, each language but English is one file, which is fetched when it is first needed. */
export const urlOfLanguage = (language: Language): string | undefined => import.meta.env.LANGUAGE_URLS?.[language];

/** A language that takes longer is out of reach. */
const TIMEOUT_MS = 20_000;

void i18next.init({
  lng: 'en',
  fallbackLng: 'en',
  // Or hi-Latn would fall back to hi, in a script that its reader may not know.
  load: 'currentOnly',
  resources: { en: { translation: { ...loginEnglish } } },
  initAsync: false,
  // Nothing is escaped for HTML: React escapes what it renders, and messages for SMS must not hold entities.
  interpolation: { escape: endRightToLeft },
});

export const isLoaded = (language: Language) => i18next.hasResourceBundle(language, 'translation');

function addBundle(language: Language, texts: object) {
  i18next.addResourceBundle(language, 'translation', texts, false, false, { skipCopy: true });
}

let requested: Language = 'en';

let fullEnglish: Promise<unknown> | undefined;

/** Wraps the import of a lazy screen, and loads the rest of English with it. */
export async function withFullEnglish<Module>(loading: Promise<Module>): Promise<Module> {
  const add = async () => addBundle('en', (await import('./english')).english);
  fullEnglish ??= add().catch((error: unknown) => {
    fullEnglish = undefined;
    throw error;
  });
  return (await Promise.all([loading, fullEnglish]))[0];
}

async function fetchTexts(language: Language): Promise<object> {
  if (!import.meta.env.PROD) return (await import('./source-texts')).sourceTexts(language);
  // oxlint-disable-next-line no-restricted-globals -- the app's own files, not the server's data
  const reply = await fetch(urlOfLanguage(language)!, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!reply.ok) throw new Error(`${reply.url} answered ${reply.status}`);
  return reply.json();
}

/** A list asks for a language once in each row. */
const loading = new Map<Language, Promise<void>>();

export async function loadLanguage(language: Language): Promise<void> {
  if (isLoaded(language)) return;
  const load = () =>
    fetchTexts(language).then(
      (texts) => addBundle(language, texts),
      (cause: unknown) => {
        loading.delete(language);
        throw new BahiError('language_missing', { cause });
      },
    );
  await getOrAdd(loading, language, load);
}

/** Loads a language if need be, and returns a `t` for it, whichever language the screen is in. */
export async function loadTranslator(language: Language) {
  await withFullEnglish(loadLanguage(language));
  return i18next.getFixedT(language);
}

/** Shows a language, unless another was asked for while it loaded. */
export async function showLanguage(language: Language) {
  requested = language;
  if (language !== 'en') await loadLanguage(language);
  if (requested === language) await i18next.changeLanguage(language);
}
