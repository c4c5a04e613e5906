import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ColumnRole, ItemImport, ItemMapping } from '../../../data/items/import-items';
import { english } from '../../../i18n/english';
import { errorText } from '../../../i18n/error-text';
import { fieldsOf, valueText } from '../../../i18n/field-words';
import type { ErrorCode } from '../../../ledger/bahi-error';
import type { ItemFields } from '../../../ledger/kinds/item';
import { formatRupees, groupDigits } from '../../../ledger/money/money';
import { formatQuantity } from '../../../ledger/money/quantity';
import { dotted } from '../../../ledger/text';
import { Checkbox } from '../../../ui/controls/field';
import { SelectField } from '../../../ui/controls/select-field';
import { Notice } from '../../../ui/display/notice';
import { RowGroup } from '../../../ui/lists/list-row';
import shared from '../../../ui/importing/preview.module.css';
import { priceTerms } from './item-words';
import styles from './items.module.css';

const ROLES = Object.keys(english.items.import.roles) as ColumnRole[];

type Place = { sheet?: string; row?: number };
const placeText = ({ sheet, row }: Place) => dotted([sheet, row && t('importing.row', { row })]);
const number = (count: number) => groupDigits(String(count));

interface Props {
  report: ItemImport;
  mapping: ItemMapping;
  onSay: (said: Partial<ItemMapping>) => void;
}

export function ImportPreview(props: Props) {
  const { report, mapping, onSay } = props;
  const { stop, stopRow, problems, problemCount, differences, differing, sample, added } = report;
  if (stop && stop !== 'badRows') {
    const isOwn = stop === 'noNames' || stop === 'noItems' || stop === 'tooManyItems';
    const cause = t(isOwn ? `items.import.stops.${stop}` : `importing.questions.${stop}`);
    return (
      <>
        <Notice tone="error">
          <p role="alert">{dotted([placeText({ row: stopRow }), cause])}</p>
        </Notice>
        <Columns {...props} />
      </>
    );
  }
  return (
    <>
      <Summary {...props} />
      {problemCount > 0 && (
        <RowGroup title={t('items.import.counts.bad')}>
          <div className={styles.choice}>
            <Checkbox
              label={t('items.import.skip')}
              checked={mapping.skipBadRows}
              onChange={(skipBadRows) => onSay({ skipBadRows })}
            />
          </div>
          {problems.map((problem) => (
            <Line key={placeText(problem)} name={dotted([placeText(problem), problem.name])}>
              {problem.value && <span>{[problem.column, problem.value].filter(Boolean).join(': ')}</span>}
              <span>{errorText(problem.code as ErrorCode)}</span>
            </Line>
          ))}
          <More count={problemCount - problems.length} />
        </RowGroup>
      )}
      {differing > 0 && (
        <RowGroup title={t('items.import.counts.differing')}>
          <div className={styles.choice}>
            <Checkbox
              label={t('items.import.update')}
              checked={mapping.update}
              onChange={(update) => onSay({ update })}
            />
          </div>
          {differences.map(({ name, before, after }, place) => (
            <Line key={place} name={name}>
              {fieldsOf(after).map(({ field, label }) => (
                <span key={field}>
                  {label}: {valueText(field, before[field])} → {valueText(field, after[field])}
                </span>
              ))}
            </Line>
          ))}
          <More count={differing - differences.length} />
        </RowGroup>
      )}
      {added > 0 && (
        <RowGroup title={t('items.import.counts.added')}>
          {sample.map(({ fields, stockMilli }, place) => (
            <NewItem key={place} item={fields as ItemFields} stockMilli={stockMilli} />
          ))}
          <More count={added - sample.length} />
        </RowGroup>
      )}
      <Columns {...props} />
    </>
  );
}

function Summary({ report, mapping, onSay }: Props) {
  const { added, same, differing, counted, problemCount: bad, notices } = report;
  const counts = { added, same, differing, counted, bad };
  const shown = (Object.keys(counts) as (keyof typeof counts)[]).filter((name) => name === 'added' || counts[name] > 0);
  return (
    <div className="card stack">
      <dl className={shared.counts}>
        {shown.map((name) => (
          <div key={name}>
            <dt className="muted small">{t(`items.import.counts.${name}`)}</dt>
            <dd className="amount">{number(counts[name])}</dd>
          </div>
        ))}
      </dl>
      {report.asksTax && (
        <Checkbox
          label={t('invoices.editor.includeTax')}
          checked={mapping.pricesIncludeTax}
          onChange={(pricesIncludeTax) => onSay({ pricesIncludeTax })}
        />
      )}
      {notices.map((notice) => (
        <p key={notice.kind} className="small">
          {t(`items.import.notices.${notice.kind}`)}{' '}
          <span className="muted">
            {dotted([placeText(notice), notice.value])}
            {notice.count > 1 && ` ${t('items.import.more', { number: number(notice.count - 1) })}`}
          </span>
        </p>
      ))}
    </div>
  );
}

function Line({ name, end, children }: { name: string; end?: ReactNode; children: ReactNode }) {
  return (
    <div className={shared.row}>
      <div className={shared.text}>
        <span className={shared.name}>{name}</span>
        <span className={`muted small ${shared.text}`}>{children}</span>
      </div>
      {end}
    </div>
  );
}

function More({ count }: { count: number }) {
  return (
    count > 0 && <p className={`muted small ${shared.row}`}>{t('items.import.more', { number: number(count) })}</p>
  );
}

function NewItem({ item, stockMilli }: { item: ItemFields; stockMilli: number | null }) {
  const { name, unit, salePricePaise, costPricePaise, barcode } = item;
  const cost = costPricePaise > 0 && `${t('items.fields.costPrice')} ${formatRupees(costPricePaise)}`;
  const stock = stockMilli !== null && `${t('items.import.roles.stock')} ${formatQuantity(stockMilli)}`;
  return (
    <Line name={name} end={salePricePaise > 0 && <span className="amount">{formatRupees(salePricePaise)}</span>}>
      <span>{dotted([unit, priceTerms(item, 'regular')])}</span>
      <span>{dotted([cost, stock, barcode && `${t('items.fields.barcode')} ${barcode}`])}</span>
    </Line>
  );
}

function Columns({ report: { columns }, mapping, onSay }: Props) {
  const roleOf = ({ index, role }: ItemImport['columns'][number]) => mapping.columns[index] ?? role;

  function choose(index: number, role: ColumnRole) {
    const displaced = columns
      .filter((other) => roleOf(other) === role)
      .map((other) => [other.index, 'ignore'] as const);
    onSay({ columns: { ...mapping.columns, ...Object.fromEntries(displaced), [index]: role } });
  }

  if (columns.length === 0) return null;
  return (
    <RowGroup title={t('importing.columns')}>
      {columns.map((column) => {
        const heading = column.heading || `#${column.index + 1}`;
        const choice = (
          <SelectField
            label={t('importing.columnHolds', { column: heading })}
            hideLabel
            className={shared.role}
            value={roleOf(column)}
            options={ROLES.map((role) => [role, t(`items.import.roles.${role}`)])}
            onChange={(role) => choose(column.index, role as ColumnRole)}
          />
        );
        return (
          <Line key={column.index} name={heading} end={choice}>
            <span className="truncate">{dotted(column.samples)}</span>
          </Line>
        );
      })}
    </RowGroup>
  );
}
