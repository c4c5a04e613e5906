import { useTranslation } from 'react-i18next';
import { languageNames } from '../../i18n/languages';
import { LANGUAGES, type Language } from '../../ledger/kinds/rows';
import { Segmented } from './segmented';

export const LANGUAGE_OPTIONS = LANGUAGES.map((value) => ({ value, label: languageNames[value], lang: value }));

export function LanguageChoice(props: { value: Language; onChange: (language: Language) => void }) {
  const { t } = useTranslation();
  return <Segmented label={t('settings.language')} options={LANGUAGE_OPTIONS} {...props} />;
}
