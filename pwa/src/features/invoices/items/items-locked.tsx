import { Package } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { NotInPlan } from '../../../ui/lists/not-in-plan';

/** For a shop whose plan has no items. */
export function ItemsLocked() {
  const { t } = useTranslation();
  return (
    <NotInPlan icon={Package} title={t('items.title')} text={t('items.locked', { plan: t('plans.names.standard') })} />
  );
}
