import { useTranslation } from 'react-i18next';
import { editEntry } from '../../data/commands';
import type { Entry } from '../../ledger/rows';
import { orToast } from '../../ui/or-toast';
import { CustomerPicker } from './customer-picker';
import { announceSaved } from './save-entry';

interface Props {
  entry: Entry;
  onClose: () => void;
  onShare: (entry: Entry) => void;
}

/** For an entry written on the wrong customer's page. */
export function MoveEntry({ entry, onClose, onShare }: Props) {
  const { t } = useTranslation();

  async function move(customerId: string) {
    onClose();
    if (customerId !== entry.customerId) await announceSaved(await editEntry(entry, { customerId }), entry, onShare);
  }

  return <CustomerPicker title={t('entries.moveTo')} onClose={onClose} onPick={(id) => void orToast(() => move(id))} />;
}
