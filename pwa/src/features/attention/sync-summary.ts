import { CloudAlert, CloudCheck, CloudOff, CloudUpload, RefreshCw } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useSyncStatus } from '../../data/sync/use-sync-status';

const ICONS = {
  synced: CloudCheck,
  syncing: RefreshCw,
  waiting: CloudUpload,
  offline: CloudOff,
  attention: CloudAlert,
};

/** Where syncing stands: in a word or two for the chip, and in a sentence for the page behind it. */
export function useSyncSummary() {
  const { t } = useTranslation();
  const { state, waiting, offline } = useSyncStatus();
  return {
    state,
    icon: state === 'waiting' && offline ? CloudOff : ICONS[state],
    label: t(`sync.chip.${state}`, { waiting }),
    explanation: t(`sync.explained.${state}`),
  };
}
