import { Signpost } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../../ui/controls/button';
import { EmptyState } from '../../ui/lists/empty-state';

export function NotFoundPage() {
  const { t } = useTranslation();
  return (
    <EmptyState icon={Signpost} title={t('frame.notFound.title')} text={t('frame.notFound.text')}>
      <ButtonLink variant="primary" to="/dashboard">
        {t('frame.toDashboard')}
      </ButtonLink>
    </EmptyState>
  );
}
