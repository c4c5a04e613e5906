import { useTranslation } from 'react-i18next';
import { usePersistence } from '../../data/persistence';
import { useSyncStatus } from '../../data/use-sync-status';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { howToInstall, install, isApple, useInstall } from './install-prompt';

/** Shown while this browser has the only copy of some entries, and has not promised to keep it. */
export function EvictionNotice() {
  const { t } = useTranslation();
  const { mayBeEvicted } = usePersistence();
  const { waiting, offline } = useSyncStatus();
  const { installed, prompt } = useInstall();
  // Online, an entry waits for only a moment.
  if (!mayBeEvicted || waiting === 0 || !offline) return null;
  const canInstall = !installed && isSecureContext;
  const action = prompt && (
    <Button variant="quiet" onClick={install}>
      {t('install.install')}
    </Button>
  );
  return (
    <Notice tone="warn" action={action}>
      <p>{t('install.mayBeEvicted')}</p>
      {/* There, the installed app starts with a copy of its own. */}
      {canInstall && <p>{t(isApple ? 'install.keepAfterSync' : 'install.keep')}</p>}
      {canInstall && !prompt && <p>{t(howToInstall)}</p>}
    </Notice>
  );
}
