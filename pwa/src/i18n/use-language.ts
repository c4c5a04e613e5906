import { useEffect, useState } from 'react';
import type { Language } from '../ledger/kinds/rows';
import { isLoaded, loadTranslator } from './languages';

/** Loads a language other than the screen's, and returns true once `t(key, { lng })` can use it. */
export function useLanguageReady(language: Language): boolean {
  const [tried, setTried] = useState<Language>();
  useEffect(() => {
    // If it cannot be loaded, a message in English is better than none.
    const done = () => setTried(language);
    if (!isLoaded(language)) loadTranslator(language).then(done, done);
  }, [language]);
  return isLoaded(language) || tried === language;
}
