import { CircleCheck, Plus, ScanBarcode } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { useMay } from '../../../data/held/use-may';
import type { RememberedItem } from '../../../data/invoices/use-invoices';
import { withBarcode } from '../../../ledger/items/find-items';
import { isGtin } from '../../../ledger/items/keys';
import { endRightToLeft } from '../../../ledger/text';
import { Button } from '../../../ui/controls/button';
import { Chip } from '../../../ui/controls/chip';
import { Notice } from '../../../ui/display/notice';
import { precomputeSounds } from '../../../ui/precompute-sounds';
import type { InvoiceForm } from '../invoice-draft';
import { addKnown, lineOf } from '../line-changes';
import { CameraSheet } from './camera-sheet';
import { keepDetector } from './detector';
import { ItemSheet } from './item-sheet';
import styles from './items.module.css';
import { useScanner } from './use-scanner';

interface Props {
  form: InvoiceForm;
  known: RememberedItem[];
  tabIndex?: number;
  /** After a keyboard scanner's item is on the bill. */
  onKeyed?: () => void;
}

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

/** Puts items on a bill by their barcodes. A shop with none sees nothing of it. */
export function BillScanner({ form, known, tabIndex, onKeyed }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const [sheet, setSheet] = useState<'camera' | { barcode: string }>();
  const [taken, setTaken] = useState<RememberedItem>();
  /** Codes of no item, or of several. Each stays until it is answered, or the next scan would hide goods left unbilled. */
  const [open, setOpen] = useState<string[]>([]);
  const beforeKeys = useRef(form.draft);
  const button = useRef<HTMLButtonElement>(null);
  const hasBarcodes = useMemo(() => known.some(({ barcode }) => barcode), [known]);
  const doubts = useMemo(() => open.map((code) => ({ code, items: withBarcode(known, code) })), [known, open]);
  useEffect(() => precomputeSounds(known), [known]);
  useEffect(() => void (hasBarcodes && keepDetector().catch(() => null)), [hasBarcodes]);

  function answer(code: string, item?: RememberedItem) {
    if (item) form.change(addKnown(item));
    setTaken(item);
    setOpen((codes) => codes.filter((other) => other !== code));
  }

  function scanned(code: string) {
    const [item, rival] = withBarcode(known, code);
    if (item && !rival) return answer(code, item);
    setTaken(undefined);
    setOpen((codes) => [...new Set([code, ...codes])]);
  }

  useScanner(
    (code) => isGtin(code) || withBarcode(known, code).length > 0,
    (code) => {
      flushSync(() => (form.change(beforeKeys.current), scanned(code)));
      onKeyed?.();
      reveal(button.current);
    },
    () => (beforeKeys.current = form.draft),
  );

  // An item that was missing has just been listed.
  const answerNow = useEffectEvent(answer);
  useEffect(() => {
    for (const { code, items } of doubts) if (items.length === 1) answerNow(code, items[0]);
  }, [doubts]);

  const notices = doubts.map(({ code, items }) => (
    <div key={code} ref={reveal} className={styles.whole}>
      <Notice tone="warn">
        <p role="alert">{t(items.length > 0 ? 'items.scan.several' : 'items.scan.unknown', { code })}</p>
        <div className={`cluster ${styles.answers}`}>
          {items.map((item) => (
            <Chip key={item.itemId} onClick={() => answer(code, item)}>
              {item.name}
            </Chip>
          ))}
          {items.length === 0 && may.manage && (
            <Chip icon={Plus} onClick={() => setSheet({ barcode: code })}>
              {t('items.scan.list')}
            </Chip>
          )}
          <Chip onClick={() => answer(code)}>{t('words.dismiss')}</Chip>
        </div>
      </Notice>
    </div>
  ));
  const line = taken && lineOf(taken, form.draft.lines);
  const close = () => setSheet(undefined);
  return (
    <>
      {hasBarcodes && (
        <Button
          ref={button}
          icon={ScanBarcode}
          tabIndex={tabIndex}
          onClick={() => (setTaken(undefined), setSheet('camera'))}
        >
          {t('items.scan.action')}
        </Button>
      )}
      {sheet !== 'camera' && notices}
      {sheet === 'camera' && (
        <CameraSheet onScan={scanned} onClose={close}>
          {(line || notices.length > 0) && (
            <div className="stack">
              {line && (
                <Notice icon={CircleCheck}>
                  <b>{endRightToLeft(line.name)}</b> · {line.quantity}
                  {line.price && ` × ₹${line.price}`}
                </Notice>
              )}
              {notices}
            </div>
          )}
        </CameraSheet>
      )}
      {typeof sheet === 'object' && (
        <ItemSheet wanted={sheet} isArriving={Boolean(form.draft.purchase)} onClose={close} />
      )}
    </>
  );
}
