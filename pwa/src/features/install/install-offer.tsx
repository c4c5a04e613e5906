import { Download, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/controls/button';
import { IconButton } from '../../ui/controls/icon-button';
import { ListRow } from '../../ui/lists/list-row';
import { Notice } from '../../ui/display/notice';
import { useIsAtRisk } from './eviction-notice';
import { howToInstall, install, isApple, useInstall } from './install-prompt';

const DECLINED = 'installDeclined';

/** Asks until it is declined once. Settings keeps the way open. */
export function InstallOffer() {
  const { t } = useTranslation();
  const { installed, prompt } = useInstall();
  const [declined, setDeclined] = useState(() => localStorage.getItem(DECLINED) !== null);
  // The warning of that risk says how to install.
  const isAtRisk = useIsAtRisk();
  const isByHand = isApple && !installed && isSecureContext;
  if (!(prompt || isByHand) || declined || isAtRisk) return null;

  function decline() {
    setDeclined(true);
    localStorage.setItem(DECLINED, '');
  }

  const actions = (
    <>
      {prompt && (
        <Button variant="quiet" onClick={install}>
          {t('install.install')}
        </Button>
      )}
      <IconButton icon={X} label={t('words.dismiss')} onClick={decline} />
    </>
  );
  return (
    <Notice icon={Download} action={actions}>
      <p>{t('install.offer')}</p>
      {!prompt && <p>{t(howToInstall)}</p>}
    </Notice>
  );
}

export function InstallRow() {
  const { t } = useTranslation();
  const { installed, prompt } = useInstall();
  if (installed) return null;
  const byHand = isSecureContext ? t(howToInstall) : t('frame.plainHttp');
  return (
    <ListRow
      icon={Download}
      title={t('install.title')}
      detail={prompt ? t('install.offer') : byHand}
      onClick={prompt && install}
    />
  );
}
