import i18next from 'i18next';
import { useSession } from '../data/account/session';
import { errorText } from '../i18n/error-text';
import { showLanguage } from '../i18n/languages';
import type { Language } from '../ledger/kinds/rows';
import { showToast } from '../ui/overlays/toast';

async function show(language: Language) {
  try {
    await showLanguage(language);
    document.documentElement.lang = i18next.language;
  } catch {
    // Only before the service worker has the language's file.
    showToast({ text: errorText('offline'), tone: 'error' });
  }
}

/** Keeps the screen in the session's language. Resolves once the first one can be shown. */
export function followLanguage(): Promise<void> {
  useSession.subscribe(({ language }, before) => {
    if (language !== before.language) void show(language);
  });
  return show(useSession.getState().language);
}
