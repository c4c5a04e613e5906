import { ShieldAlert, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '../../ui/controls/icon-button';
import { Notice } from '../../ui/display/notice';

const DISMISSED = 'plainHttpNoticeDismissed';

export function PlainHttpNotice() {
  const { t } = useTranslation();
  const [dismissed, setDismissed] = useState(() => sessionStorage.getItem(DISMISSED) !== null);
  if (isSecureContext || dismissed) return null;

  function dismiss() {
    setDismissed(true);
    sessionStorage.setItem(DISMISSED, '');
  }

  return (
    <Notice
      tone="warn"
      icon={ShieldAlert}
      action={<IconButton icon={X} label={t('words.dismiss')} onClick={dismiss} />}
    >
      {t('frame.plainHttp')}
    </Notice>
  );
}
