import { useTranslation } from 'react-i18next';
import { fieldsOf, valueText } from '../../i18n/field-words';
import type { Fields } from '../../ledger/kinds/rows';
import styles from './two-values.module.css';

interface Side {
  title: string;
  detail?: string;
  values: Fields;
  /** These are the values that the book will have. */
  stands?: boolean;
}

interface Props {
  sides: [Side, Side];
  /** Of the customers and invoices that the values name by id. */
  names: ReadonlyMap<string, string> | undefined;
}

/** A log tells of these in other ways, so they have no label there. */
const LINKS = ['mergedInto', 'paymentFor', 'forPurchase'] as const;
const UNLABELLED = [...LINKS, 'deleted'] as const;

/** Half of a phone's width would cut such a word, as a UPI ID or an email often is, where it must be compared. */
const LONG_WORD = /[!-~]{13}/;

/** Two versions of a row, side by side, in the fields that the second has. */
export function TwoValues({ sides, names }: Props) {
  const { t } = useTranslation();
  const wanted = sides[1].values;
  const labelled = fieldsOf(wanted);
  const others = UNLABELLED.filter((field) => field in wanted && !labelled.some((row) => row.field === field));
  const fields = [...labelled, ...others.map((field) => ({ field, label: t(`attention.fields.${field}`) }))];
  if (fields.length === 0) return null;

  function textOf(field: string, value: Fields[string] | undefined): string {
    if (!value || !['customerId', ...LINKS].includes(field)) return valueText(field, value);
    return names?.get(String(value)) ?? (names ? t('errors.not_found') : '');
  }

  const isWide = sides.some(({ values }) => fields.some(({ field }) => LONG_WORD.test(textOf(field, values[field]))));
  return (
    <div className={styles.sides} data-wide={isWide}>
      {sides.map(({ title, detail, values, stands }) => (
        <section key={title} aria-label={title} data-stands={stands} style={{ gridRow: `span ${fields.length + 1}` }}>
          <p className={styles.title}>
            {title}
            {detail && <span className="muted">{detail}</span>}
          </p>
          {fields.map(({ field, label }) => (
            <p key={field}>
              <span className="muted small">{label}</span>
              <b>{textOf(field, values[field])}</b>
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}
