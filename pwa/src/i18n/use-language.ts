import { useEffect, useState } from 'react';
import type { Language } from '../ledger/kinds/rows';
import { isLoaded, wordsIn } from './languages';

/** Loads a language other than the screen's, and tells when `t(key, { lng })` can speak it. */
export function useLanguageReady(language: Language): boolean {
  const [tried, setTried] = useState<Language>();
  useEffect(() => {
    // If it cannot be loaded, a message in English is better than none.
    const done = () => setTried(language);
    if (!isLoaded(language)) wordsIn(language).then(done, done);
  }, [language]);
  return isLoaded(language) || tried === language;
}
