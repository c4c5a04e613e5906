import { Sparkles } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { useUpdate } from './updates';

export function UpdateOffer() {
  const { t } = useTranslation();
  const { apply } = useUpdate();
  if (!apply) return null;
  const action = (
    <Button variant="quiet" onClick={apply}>
      {t('install.update')}
    </Button>
  );
  return (
    <Notice icon={Sparkles} action={action}>
      {t('install.updateReady')}
    </Notice>
  );
}
