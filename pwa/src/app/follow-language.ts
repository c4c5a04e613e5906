import i18next from 'i18next';
import { useSession } from '../data/account/session';
import { showLanguage } from '../i18n/languages';
import type { Language } from '../ledger/kinds/rows';
import { missingLanguageText } from '../ui/controls/language-choice';
import { showToast } from '../ui/overlays/toast';

/** A first screen waits this long for a language that the device lacks, and is then in English until it comes. */
const PATIENCE_MS = 2000;

async function show(language: Language) {
  try {
    await showLanguage(language);
    document.documentElement.lang = i18next.language;
  } catch {
    showToast({ text: missingLanguageText(language), tone: 'error' });
  }
}

/** Keeps the screen in the session's language, or as it is while that is out of reach. Resolves once it can be drawn. */
export function followLanguage(): Promise<void> {
  useSession.subscribe(({ language }, before) => {
    if (language !== before.language) void show(language);
  });
  addEventListener('online', () => {
    const { language } = useSession.getState();
    if (language !== i18next.language) void show(language);
  });
  const waited = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([show(useSession.getState().language), waited]);
}
