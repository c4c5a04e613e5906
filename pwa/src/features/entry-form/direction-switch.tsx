import { useTranslation } from 'react-i18next';
import { directionOf } from '../../i18n/money-words';
import { ENTRY_TYPES, type EntryType } from '../../ledger/rows';
import { Segmented } from '../../ui/segmented';

export function DirectionSwitch(props: { value: EntryType; onChange: (type: EntryType) => void }) {
  const { t } = useTranslation();
  const options = ENTRY_TYPES.map((value) => ({
    value,
    label: t(`words.${directionOf(value)}`),
    tone: directionOf(value),
  }));
  return <Segmented label={t('entries.type')} options={options} {...props} />;
}
