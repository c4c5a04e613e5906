import { t } from 'i18next';
import { useCustomer } from '../../data/use-customers';
import { categoryName } from '../../i18n/category-name';
import { formatDate, formatInstant } from '../../i18n/dates';
import { directionOf, entryText } from '../../i18n/money-words';
import type { LogLine } from '../../ledger/logs';
import { formatRupees } from '../../ledger/money';
import type { CustomerKind, EntryType, FieldValue, Mode } from '../../ledger/rows';
import styles from './logs.module.css';

/** A field that is not here, such as `deleted`, is already told by the line's headline. */
const FIELD_NAMES = {
  amountPaise: 'words.amount',
  type: 'entries.type',
  customerId: 'words.customer',
  date: 'words.date',
  mode: 'words.mode',
  category: 'words.category',
  note: 'words.note',
  name: 'words.name',
  phone: 'words.phone',
  email: 'words.email',
  address: 'words.address',
  kind: 'customers.kind',
  reminderDate: 'customers.reminder.date',
} as const;

const isNamed = (field: string): field is keyof typeof FIELD_NAMES => Object.hasOwn(FIELD_NAMES, field);

function CustomerName({ id }: { id: string }) {
  return useCustomer(id)?.name ?? '…';
}

function Value({ field, value }: { field: string; value: FieldValue }) {
  if (value === '') return t('logs.nothing');
  const text = String(value);
  switch (field) {
    case 'amountPaise':
      return formatRupees(Number(value));
    case 'customerId':
      return <CustomerName id={text} />;
    case 'date':
    case 'reminderDate':
      return formatDate(text);
    case 'type':
      return t(`words.${directionOf(value as EntryType)}`);
    case 'mode':
      return t(`words.modes.${value as Mode}`);
    case 'kind':
      return t(`words.${value as CustomerKind}`);
    case 'category':
      return categoryName(text);
    default:
      return text;
  }
}

function headline({ subject, op, entry }: LogLine): string {
  const what = subject === 'customer' ? t('words.customer') : entry ? entryText(entry) : t('entries.details');
  return t(`logs.ops.${op}`, { what });
}

/** Who did what and when, with the values before and after, in the reader's language. */
export function LogLines({ lines }: { lines: LogLine[] }) {
  return (
    // Focusable, so that a keyboard can scroll a long log.
    <ol aria-label={t('logs.title')} tabIndex={0} className={styles.lines}>
      {lines.map((line) => (
        <li key={`${line.rowId} ${line.id} ${line.op}`}>
          <p className={styles.headline}>{headline(line)}</p>
          {line.changes.map(
            ({ field, before, after }) =>
              isNamed(field) && (
                <p key={field}>
                  {t(FIELD_NAMES[field])}:{' '}
                  <del className="muted">
                    <Value field={field} value={before} />
                  </del>{' '}
                  →{' '}
                  <ins>
                    <Value field={field} value={after} />
                  </ins>
                </p>
              ),
          )}
          {line.why && (
            <p>
              {t('words.reason')}: {line.why}
            </p>
          )}
          <p className="muted">
            {[formatInstant(line.at), line.by, line.waiting && t('entries.waiting')].filter(Boolean).join(' · ')}
          </p>
        </li>
      ))}
    </ol>
  );
}
