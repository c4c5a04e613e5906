import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../data/attention/use-attention';
import { useCustomer } from '../../data/customers/use-customers';
import { fieldsOf, valueText } from '../../i18n/field-words';
import type { FieldValue, Fields } from '../../ledger/kinds/rows';
import styles from './attention.module.css';

export function TypedValues({ item }: { item: AttentionItem }) {
  const { t } = useTranslation();
  const typed = item.typed as Fields;
  const shown = fieldsOf(typed).filter(({ field }) => item.action === 'edit' || typed[field]);

  return (
    <dl className={styles.values}>
      {shown.map(({ field, label }) => (
        <div key={field}>
          <dt className="muted">{label}</dt>
          <dd>
            <b>
              <Value field={field} value={typed[field]} />
            </b>
          </dd>
        </div>
      ))}
      {item.reason && (
        <div>
          <dt className="muted">{t('words.reason')}</dt>
          <dd>{item.reason}</dd>
        </div>
      )}
    </dl>
  );
}

function Value({ field, value }: { field: string; value: FieldValue | undefined }) {
  return field === 'customerId' && value ? <CustomerName id={String(value)} /> : valueText(field, value);
}

function CustomerName({ id }: { id: string }) {
  const { t } = useTranslation();
  const customer = useCustomer(id);
  return customer === null ? t('errors.customer_not_found') : customer?.name;
}
