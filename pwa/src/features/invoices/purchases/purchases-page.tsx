import { X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { useCustomer } from '../../../data/customers/use-customers';
import { Chip } from '../../../ui/controls/chip';
import { PageBar } from '../../../ui/page-bar';
import { BillList } from '../invoices-page';
import styles from '../invoices.module.css';

export function PurchasesPage() {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  const supplierId = search.get('supplier') ?? '';
  const supplier = useCustomer(supplierId);
  return (
    <>
      <PageBar title={t('purchases.title')} back={supplierId ? `/customers/${supplierId}` : '/invoices'} />
      <BillList kind="purchase" supplierId={supplierId}>
        {supplier && (
          <div className={styles.only}>
            <Chip chosen icon={X} onClick={() => setSearch({}, { replace: true })}>
              {t('purchases.from', { name: supplier.name })}
            </Chip>
          </div>
        )}
      </BillList>
    </>
  );
}
