import { Download, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { IconButton } from '../../ui/icon-button';
import { ListRow } from '../../ui/list-row';
import { Notice } from '../../ui/notice';
import { install, useInstall } from './install-prompt';

const DECLINED = 'installDeclined';

/** Asks until it is declined once. Settings keeps the way open. */
export function InstallOffer() {
  const { t } = useTranslation();
  const { prompt } = useInstall();
  const [declined, setDeclined] = useState(() => localStorage.getItem(DECLINED) !== null);
  if (!prompt || declined) return null;

  function decline() {
    setDeclined(true);
    localStorage.setItem(DECLINED, '');
  }

  const actions = (
    <>
      <Button variant="quiet" onClick={install}>
        {t('install.install')}
      </Button>
      <IconButton icon={X} label={t('words.dismiss')} onClick={decline} />
    </>
  );
  return (
    <Notice icon={Download} action={actions}>
      {t('install.offer')}
    </Notice>
  );
}

export function InstallRow() {
  const { t } = useTranslation();
  const { installed, prompt } = useInstall();
  if (installed) return null;
  const byHand = isSecureContext ? t('install.byHand') : t('frame.plainHttp');
  return (
    <ListRow
      icon={Download}
      title={t('install.title')}
      detail={prompt ? t('install.offer') : byHand}
      onClick={prompt && install}
    />
  );
}
