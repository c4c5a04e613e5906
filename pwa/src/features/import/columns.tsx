import { useTranslation } from 'react-i18next';
import type { Column, Mapping } from '../../data/imports';
import { dotted } from '../../ledger/text';
import { SelectField } from '../../ui/controls/select-field';
import { RowGroup } from '../../ui/lists/list-row';
import styles from '../../ui/importing/preview.module.css';
import { ROLES } from './import-words';

const REPEATABLE = new Set([
  'ignore',
  'note',
  'address',
  'phone',
  'given',
  'received',
  'day',
  'opening',
  'part',
  'paise',
]);

interface Props {
  columns: Column[];
  chosen: Mapping['columns'];
  onChoose: (columns: Mapping['columns']) => void;
}

export function Columns({ columns, chosen, onChoose }: Props) {
  const { t } = useTranslation();
  const roleOf = (column: Column) => chosen[column.index] ?? column.role;

  function choose({ index }: Column, role: string) {
    const displaced = columns.filter((other) => roleOf(other) === role && !REPEATABLE.has(role));
    onChoose({ ...Object.fromEntries(displaced.map((other) => [other.index, 'ignore'])), [index]: role });
  }

  return (
    <RowGroup title={t('importing.columns')}>
      {columns.map((column) => (
        <div key={column.index} className={styles.row}>
          <span className={styles.text}>
            <span className={styles.name}>{column.heading}</span>
            <span className="muted small truncate">{dotted(column.samples)}</span>
          </span>
          <SelectField
            label={t('importing.columnHolds', { column: column.heading })}
            hideLabel
            className={styles.role}
            value={roleOf(column)}
            options={ROLES.map((role) => [role, t(`importing.roles.${role}`)])}
            onChange={(role) => choose(column, role)}
          />
        </div>
      ))}
    </RowGroup>
  );
}
