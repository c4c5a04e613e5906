import { useTranslation } from 'react-i18next';
import { usePersistence } from '../../data/store/persistence';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { Button } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { howToInstall, install, isApple, useInstall } from './install-prompt';

/** This browser has the only copy of some entries, and has not promised to keep it. Online, they wait only a moment. */
export function useIsAtRisk(): boolean {
  const { mayBeEvicted } = usePersistence();
  const { waiting, offline } = useSyncStatus();
  return mayBeEvicted && waiting > 0 && offline;
}

export function EvictionNotice() {
  const { t } = useTranslation();
  const isAtRisk = useIsAtRisk();
  const { installed, prompt } = useInstall();
  if (!isAtRisk) return null;
  const canInstall = !installed && isSecureContext;
  const action = prompt && (
    <Button variant="quiet" onClick={install}>
      {t('install.install')}
    </Button>
  );
  return (
    <Notice tone="warn" action={action}>
      <p>{t('install.mayBeEvicted')}</p>
      {/* On an iPhone, the installed app starts with a copy of its own. */}
      {canInstall && <p>{t(isApple ? 'install.keepAfterSync' : 'install.keep')}</p>}
      {canInstall && !prompt && <p>{t(howToInstall)}</p>}
    </Notice>
  );
}
