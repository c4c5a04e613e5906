import { ReceiptText } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';

export function InvoicesPage() {
  const { t } = useTranslation();
  return (
    <EmptyState icon={ReceiptText} title={t('invoices.empty.title')} text={t('invoices.empty.text')}>
      <ButtonLink variant="primary" to="/customers">
        {t('customers.seeAll')}
      </ButtonLink>
    </EmptyState>
  );
}
