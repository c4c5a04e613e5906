import { useTranslation } from 'react-i18next';
import type { Difference, NewCustomer } from '../../data/backup/restore';
import { useNames } from '../../data/customers/use-names';
import { valueText } from '../../i18n/field-words';
import { dotted } from '../../ledger/text';
import { Notice } from '../../ui/display/notice';
import { TwoValues } from '../../ui/controls/two-values';
import { FirstFew } from './first-few';

interface Props {
  differences: Difference[];
  /** How many rows keep the book's values. The list has only the first thousand. */
  conflicts: number;
  newCustomers: NewCustomer[];
}

/** Each row on which the book and the file disagree, with both values. */
export function Differences({ differences, conflicts, newCustomers }: Props) {
  const { t } = useTranslation();
  const known = useNames(differences.flatMap(({ fields }) => fields.flatMap(({ book, backup }) => [book, backup])));
  const names = known && new Map([...newCustomers.map(({ id, name }) => [id, name] as const), ...known]);
  const replaced = differences.filter((row) => row.replaced);
  const standing = differences.filter((row) => !row.replaced);
  const draw = (row: Difference) => <Row key={row.kind + row.id} row={row} names={names} />;
  return (
    <>
      {replaced.map(draw)}
      {conflicts > 0 && <Notice tone="warn">{t('backup.preview.conflicts', { count: conflicts })}</Notice>}
      <FirstFew>{standing.map(draw)}</FirstFew>
    </>
  );
}

function Row({ row, names }: { row: Difference; names: ReadonlyMap<string, string> | undefined }) {
  const { t } = useTranslation();
  const { kind, name, date, amountPaise, replaced, fields } = row;
  const valuesIn = (side: 'book' | 'backup') => Object.fromEntries(fields.map((field) => [field.field, field[side]]));
  const about = kind === 'entry' ? [name, valueText('amountPaise', amountPaise), valueText('date', date)] : [name];
  const title = kind === 'profile' ? t('backup.preview.yourProfile') : dotted(about);
  const stays = t('backup.preview.stays');
  return (
    <div className="stack">
      <b>{title || (kind !== 'profile' && t(`backup.kinds.${kind}`))}</b>
      {fields.length === 0 && <p className="muted small">{t('errors.id_clash')}</p>}
      <TwoValues
        names={names}
        sides={[
          {
            title: t('attention.inBook'),
            detail: replaced ? undefined : stays,
            stands: !replaced,
            values: valuesIn('book'),
          },
          {
            title: t('backup.preview.inBackup'),
            detail: replaced ? t('backup.preview.replaces') : undefined,
            stands: replaced,
            values: valuesIn('backup'),
          },
        ]}
      />
    </div>
  );
}
