import { Plus } from 'lucide-react';
import { useRef, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { RememberedItem } from '../../data/invoices/use-invoices';
import { formatQuantity, parseQuantity } from '../../ledger/money/quantity';
import { Button } from '../../ui/controls/button';
import { Chip } from '../../ui/controls/chip';
import { FormError } from '../../ui/controls/field';
import { EditorLine, UNITS_ID } from './editor-line';
import { blankLine, isBlank, recalled, type InvoiceForm } from './invoice-draft';
import styles from './invoices.module.css';

const QUICK_ITEMS = 6;
/** The GST portal's own codes. Any other word will do. */
const UNITS = 'PCS KGS GMS LTR MLT MTR NOS PAC BOX BAG BTL DOZ PRS QTL SET OTH'.split(' ');

export function EditorLines({ form, known }: { form: InvoiceForm; known: RememberedItem[] }) {
  const { t } = useTranslation();
  const list = useRef<HTMLElement>(null);
  const { draft, change } = form;

  function addLine() {
    flushSync(() => change(({ lines }) => ({ lines: lines.some(isBlank) ? lines : [...lines, blankLine()] })));
    const names = list.current?.querySelectorAll<HTMLInputElement>('input[name="item"]') ?? [];
    [...names].find((input) => input.value === '')?.focus();
  }

  /** A second tap on an item is one more of it. */
  function addKnown(item: RememberedItem) {
    change(({ lines, pricesIncludeTax }) => {
      const same = lines.find(({ name }) => name === item.name);
      if (!same)
        return {
          lines: [...lines.filter((line) => !isBlank(line)), { ...blankLine(), ...recalled(item, pricesIncludeTax) }],
        };
      const quantity = formatQuantity((parseQuantity(same.quantity) ?? 0) + 1000);
      return { lines: lines.map((line) => (line === same ? { ...line, quantity } : line)) };
    });
  }

  /** Enter goes on to the next field, and from the last to a new line. It never issues: that cannot be undone. */
  function goOn(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || !(event.target instanceof HTMLInputElement)) return;
    const inputs = [...(list.current?.querySelectorAll('input') ?? [])];
    const next = inputs[inputs.indexOf(event.target) + 1];
    if (next) next.focus();
    else addLine();
  }

  return (
    <section ref={list} aria-label={t('invoices.editor.items')} className={styles.lines} onKeyDown={goOn}>
      {draft.lines.map((line, place) => (
        <EditorLine key={line.id} form={form} line={line} place={place} known={known} />
      ))}
      <FormError>{form.errorOf('lines')}</FormError>
      <div className="cluster">
        <Button icon={Plus} onClick={addLine}>
          {t('invoices.editor.add')}
        </Button>
        {known.slice(0, QUICK_ITEMS).map((item) => (
          <Chip key={item.name} onClick={() => addKnown(item)}>
            {item.name}
          </Chip>
        ))}
      </div>
      <datalist id={UNITS_ID}>
        {UNITS.map((unit) => (
          <option key={unit} value={unit} />
        ))}
      </datalist>
    </section>
  );
}
