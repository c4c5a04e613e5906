import { Wallet } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { takeWay, wayOf, waysFor, type Way } from '../../ledger/entries/entry-ways';
import { meaningOf, movedMoney, type Described, type Party } from '../../ledger/entries/meaning';
import { defaultMode } from '../../ledger/entries/modes';
import { SelectChip } from '../../ui/controls/chip';
import { isEveryday, type EntryDraft } from './entry-draft';

const keyOf = ({ mode, category }: Way) => (category ? `${mode} ${category}` : mode);

type Props = { entry: Described; party: Party; onChange: (fields: Partial<EntryDraft>) => void };

/** The mode, and in the same list a discount, a return, a refund and an opening balance. */
export function WayChip({ entry, party, onChange }: Props) {
  const { t } = useTranslation();
  const taken = wayOf(entry);
  const ways = new Map([...waysFor(entry, party), taken].map((way) => [keyOf(way), way]));

  function nameOf(way: Way) {
    const meaning = meaningOf({ ...entry, ...takeWay(entry, way) }, party);
    const mode = t(`words.modes.${way.mode}`);
    if (isEveryday(meaning)) return mode;
    return movedMoney(meaning) ? `${t(`meanings.${meaning}`)} · ${mode}` : t(`meanings.${meaning}`);
  }

  return (
    <SelectChip
      icon={Wallet}
      label={t('words.mode')}
      value={keyOf(taken)}
      chosen={keyOf(taken) !== defaultMode(entry.type, party)}
      options={[...ways].map(([value, way]) => ({ value, label: nameOf(way) }))}
      onChange={(key) => onChange(takeWay(entry, ways.get(key)!))}
    />
  );
}
