import { Languages } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { editCustomer } from '../../data/commands';
import { languageNames } from '../../i18n/languages';
import { LANGUAGES, type Customer, type Language } from '../../ledger/rows';
import { SelectChip } from '../../ui/chip';
import { orToast } from '../../ui/or-toast';
import { Segmented } from '../../ui/segmented';

const OPTIONS = LANGUAGES.map((value) => ({ value, label: languageNames[value], lang: value }));

export function LanguageChoice({ value, onChange }: { value: Language; onChange: (language: Language) => void }) {
  const { t } = useTranslation();
  return <Segmented label={t('settings.language')} value={value} options={OPTIONS} onChange={onChange} />;
}

/** The language that a customer is written to in. A choice is saved at once. */
export function CustomerLanguage({ customer }: { customer: Customer }) {
  const { t } = useTranslation();
  return (
    <SelectChip<Customer['language']>
      icon={Languages}
      label={t('collect.language.title')}
      chosen={customer.language !== ''}
      value={customer.language}
      options={[{ value: '', label: t('collect.language.shop') }, ...OPTIONS]}
      onChange={(language) => void orToast(() => editCustomer(customer.id, { language }))}
    />
  );
}
