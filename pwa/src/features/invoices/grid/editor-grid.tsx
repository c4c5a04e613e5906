import { useEffect, useLayoutEffect, useRef, type CSSProperties, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { RememberedItem } from '../../../data/invoices/use-invoices';
import { FormError } from '../../../ui/controls/field';
import { isComposing, withControl } from '../editor-keys';
import { QuickItems, RemovedLine } from '../editor-line-tools';
import { kindOfDraft, isInOtherUnit, type InvoiceForm, type LineDraft } from '../invoice-draft';
import { BillScanner } from '../items/bill-scanner';
import { UnlistedLines } from '../items/unlisted-lines';
import { removeLine, restoreLine, withSpareLine } from '../line-changes';
import { columnsFor } from './columns';
import { GridRow } from './grid-row';
import styles from './grid.module.css';
import { KeyHints } from './key-hints';

const focusSpareLine = (table: HTMLElement | null) =>
  table?.querySelector<HTMLElement>('[data-place]:last-child input')?.focus();

/** A bill's lines on a desktop. Enter belongs to the editor, which carries it on past the last line. */
export function EditorGrid({ form, known }: { form: InvoiceForm; known: RememberedItem[] }) {
  const { t } = useTranslation();
  const table = useRef<HTMLDivElement>(null);
  // After more typing, Ctrl+Z is the field's own again.
  const hasTypedSinceRemoval = useRef(false);
  const { draft, change } = form;
  const columns = columnsFor(form.dealer);

  useLayoutEffect(() => {
    if (withSpareLine(draft.lines) !== draft.lines) change(({ lines }) => ({ lines: withSpareLine(lines) }));
  }, [draft.lines, change]);

  // A purchase begins with its number.
  const kind = kindOfDraft(draft);
  useEffect(() => void (kind === 'invoice' && focusSpareLine(table.current)), [kind]);

  function focus(place: number, field: string) {
    const input = table.current?.querySelector<HTMLElement>(`[data-place="${place}"] [name="${field}"]`);
    // On a blank line, typing starts with the item.
    if (input && input.tabIndex < 0) focus(place, 'name');
    else input?.focus();
  }

  function remove(line: LineDraft, place: number, field: string) {
    flushSync(() => change(removeLine(line.id)));
    hasTypedSinceRemoval.current = false;
    focus(Math.min(place, (table.current?.querySelectorAll('[data-place]').length ?? 0) - 1), field);
  }

  function restore() {
    const place = draft.removed?.at(-1)?.place ?? 0;
    flushSync(() => change(restoreLine));
    focus(Math.min(place, draft.lines.length - 1), 'name');
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.defaultPrevented || isComposing(event) || event.shiftKey || event.altKey) return;
    const { name } = event.target as HTMLInputElement;
    const place = Number((event.target as Element).closest<HTMLElement>('[data-place]')?.dataset.place);
    const line = draft.lines[place];
    if (!line) return;
    const mayRestore = Boolean(draft.removed?.length) && !hasTypedSinceRemoval.current;

    if (event.key === 'ArrowDown') focus(place + 1, name);
    else if (event.key === 'ArrowUp') focus(place - 1, name);
    else if (!withControl(event)) return;
    else if (event.key === 'Delete') void (event.repeat || remove(line, place, name));
    // By its place on the keyboard, since an Indian script's layout has no Z.
    else if (event.code === 'KeyZ' && mayRestore) restore();
    else return;
    event.preventDefault();
  }

  return (
    <section className={`card ${styles.grid}`}>
      <div
        ref={table}
        role="table"
        aria-label={t('invoices.editor.items')}
        style={{ '--typed': columns.map(({ share }) => `minmax(0, ${share}fr)`).join(' ') } as CSSProperties}
        onKeyDown={onKeyDown}
        onInput={() => (hasTypedSinceRemoval.current = true)}
        onFocus={({ target }) => target instanceof HTMLInputElement && target.select()}
      >
        <div role="row" className={styles.head}>
          <span role="columnheader" className={styles.number}>
            #
          </span>
          {columns.map((column) => (
            <span key={column.field} role="columnheader" className={'isFigure' in column ? styles.figure : undefined}>
              {t(`invoices.editor.${column.label}`)}
            </span>
          ))}
          <span role="columnheader" className={styles.figure}>
            {t('words.amount')}
          </span>
          <span role="columnheader">
            <span className="visually-hidden">{t('words.delete')}</span>
          </span>
        </div>
        {draft.lines.map((line, place) => (
          <GridRow
            key={line.id}
            {...{ form, line, place, columns, known }}
            focus={(field) => focus(place, field)}
            onRemove={() => remove(line, place, 'name')}
          />
        ))}
      </div>
      <div className={styles.foot}>
        <FormError>{form.errorOf('lines')}</FormError>
        <RemovedLine form={form} onRestore={restore} />
        {draft.lines.filter(isInOtherUnit).map(({ id, name, listed }) => (
          <p key={id} className="muted small">
            {name}: {t('items.otherUnit', { unit: listed?.unit })}
          </p>
        ))}
        <UnlistedLines form={form} known={known} tabIndex={-1} />
        <div className={`cluster ${styles.tools}`}>
          <BillScanner form={form} known={known} tabIndex={-1} onKeyed={() => focusSpareLine(table.current)} />
          <QuickItems form={form} known={known} tabIndex={-1} />
        </div>
        <KeyHints kind={kind} />
      </div>
    </section>
  );
}
