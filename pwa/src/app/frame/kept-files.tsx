import { useEffect, useMemo } from 'react';
import { useSession } from '../../data/account/session';
import { useCustomers } from '../../data/customers/use-customers';
import { keepAssets } from '../../data/kept-assets';
import { useProfile } from '../../data/profile/use-profile';
import { useBook } from '../../data/store/open-book';
import { readMeta } from '../../data/store/tables';
import { useConnection } from '../../data/sync/start-sync';
import { languageNames, urlOfLanguage } from '../../i18n/languages';
import { LANGUAGES, type Language } from '../../ledger/kinds/rows';
import { scriptsIn, type Script } from '../../ledger/scripts';
import { settled } from '../first-screen';

async function keep(languages: Language[], ofBook: Script[]): Promise<void> {
  const scripts = [...ofBook, ...scriptsIn(languages.map((code) => languageNames[code]))];
  await settled;
  await keepAssets(languages.flatMap((code) => urlOfLanguage(code) ?? []));
  if (scripts.length > 0) await keepAssets(scripts.flatMap((await import('../../pdf/font-files')).filesOf));
}

/**
 * Fetches ahead the languages of this person, the shop and its customers, and the fonts that they and the book need.
 * It is a component so that a change to a customer draws nothing else again.
 */
export function KeptFiles() {
  const own = useSession(({ language }) => language);
  const ofShop = useProfile()?.language;
  const customers = useCustomers();
  const ofCustomers = useMemo(() => new Set(customers?.map(({ language }) => language)), [customers]);
  const languages = LANGUAGES.filter((code) => code === own || code === ofShop || ofCustomers.has(code)).join();
  const scripts = useBook((book) => book.read((tables) => readMeta(tables, 'scripts')), 'scripts');
  const isConnected = useConnection(({ caughtUp }) => caughtUp);
  useEffect(() => {
    // A failure is tried again at the next connection.
    if (isConnected) keep(languages.split(',') as Language[], scripts ?? []).catch(() => null);
  }, [languages, scripts, isConnected]);
  return null;
}
