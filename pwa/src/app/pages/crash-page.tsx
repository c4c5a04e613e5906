import { RotateCw, TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/controls/button';
import { EmptyState } from '../../ui/lists/empty-state';
import { useFirstScreen } from '../first-screen';

export function CrashPage() {
  const { t } = useTranslation();
  useFirstScreen();
  return (
    <EmptyState icon={TriangleAlert} title={t('frame.crash.title')} text={t('frame.crash.text')}>
      <Button variant="primary" icon={RotateCw} onClick={() => location.reload()}>
        {t('words.retry')}
      </Button>
    </EmptyState>
  );
}
