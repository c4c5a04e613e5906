import { ChevronLeft, ChevronRight, CloudOff, Download, FileText, Share2, Smartphone, Trash2 } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../../data/commands';
import { useFile, type FileView } from '../../../data/files/use-file';
import { removeAttachment } from '../../../data/files/write-attachments';
import { useMay, useWillAsk } from '../../../data/held/use-may';
import { formatInstant } from '../../../i18n/dates';
import { errorText } from '../../../i18n/error-text';
import { formatSize } from '../../../i18n/file-size';
import { dotted } from '../../../ledger/text';
import { Action, ActionRow } from '../../../ui/controls/action-row';
import { Button } from '../../../ui/controls/button';
import { IconButton } from '../../../ui/controls/icon-button';
import { Loading } from '../../../ui/lists/loading';
import { ask } from '../../../ui/overlays/ask';
import { orToast } from '../../../ui/overlays/or-toast';
import { Sheet } from '../../../ui/overlays/sheet';
import { saveFile, shareFile } from '../../../ui/save-file';
import { isPdf, keyOf, pdfTitle, type Shown } from '../shown';
import { fileNameOf } from './file-name';
import styles from './viewer.module.css';
import { Zoomable } from './zoomable';

function Absent({ state, retry }: FileView) {
  const { t } = useTranslation();
  if (state !== 'elsewhere' && state !== 'offline' && state !== 'failed') return <Loading />;
  return (
    <div className={styles.message}>
      {state === 'elsewhere' ? <Smartphone size={48} /> : <CloudOff size={48} />}
      <p>{t(`attachments.why.${state}`)}</p>
      <Button onClick={retry}>{t('words.retry')}</Button>
    </div>
  );
}

interface Props {
  files: readonly Shown[];
  /** The key of the one to begin with. */
  first: string;
  /** For a form's files, which are not in the book yet. */
  onRemove?: (file: Shown) => void;
  onClose: () => void;
}

export function Viewer({ files, first, onRemove, onClose }: Props) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState(first);
  // By its key, so that a file that sync adds or removes does not change which one is shown.
  const found = files.findIndex((file) => keyOf(file) === chosen);
  const place = Math.max(0, found);
  const file = files[place]!;
  const row = 'id' in file ? file : undefined;
  const view = useFile(file);
  const mayRemove = useMay().write;
  const asks = useWillAsk('attachment', 'delete', row) && row !== undefined;
  const stage = useRef<HTMLDivElement>(null);

  const step = (by: number) => setChosen(keyOf(files.at((place + by) % files.length)!));
  const onKey = useEffectEvent(({ key }: KeyboardEvent) => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') step(key === 'ArrowLeft' ? -1 : 1);
  });
  useEffect(() => stage.current?.closest('dialog')?.addEventListener('keydown', (event) => onKey(event)), []);

  async function remove() {
    const title = t(isPdf(file) ? 'attachments.removePdf' : 'attachments.removePhoto');
    const text = t(!row ? 'attachments.removeUnsaved' : asks ? 'attachments.removeAsks' : 'attachments.removeText');
    if (!(await ask({ title, text, yes: t(asks ? 'held.ask' : 'attachments.remove'), danger: !asks }))) return;
    if (row) await orToast(() => commit(removeAttachment, row));
    else onRemove?.(file);
  }

  const { blob, url } = view;
  const hand = (to: (file: File) => unknown) =>
    blob && to(new File([blob], fileNameOf(file), { type: file.contentType }));
  const count = files.length > 1 && t('attachments.count', { place: place + 1, all: files.length });
  const facts = [
    row && formatInstant(row.createdAt),
    row?.createdBy,
    formatSize(file.size),
    row && view.isUnsent && !view.refusal && t('attachments.waiting'),
  ];

  const actions = (
    <ActionRow>
      {blob && 'canShare' in navigator && (
        <Action icon={Share2} onClick={() => hand(shareFile)}>
          {t('words.share')}
        </Action>
      )}
      {blob && (
        <Action icon={Download} onClick={() => hand(saveFile)}>
          {t('attachments.download')}
        </Action>
      )}
      {mayRemove && (
        <Action icon={Trash2} onClick={remove}>
          {t('attachments.remove')}
        </Action>
      )}
    </ActionRow>
  );
  const kind = t(isPdf(file) ? 'attachments.pdf' : 'attachments.photo');

  return (
    <Sheet title={count ? `${kind} · ${count}` : kind} className={styles.viewer} footer={actions} onClose={onClose}>
      <div ref={stage} className={styles.stage}>
        {!blob || !url ? (
          <Absent {...view} />
        ) : isPdf(file) ? (
          <div className={styles.message}>
            <FileText size={48} />
            <p>{pdfTitle(file)}</p>
            <Button variant="primary" onClick={() => hand(saveFile)}>
              {t('attachments.openPdf')}
            </Button>
          </div>
        ) : (
          <Zoomable key={url} url={url} alt={kind} onSwipe={step} />
        )}
      </div>
      <div data-repeatable className={styles.facts}>
        {count && <IconButton icon={ChevronLeft} label={t('attachments.previous')} onClick={() => step(-1)} />}
        <p>
          {dotted(facts)}
          {view.refusal && <strong>{errorText(view.refusal)}</strong>}
        </p>
        {count && <IconButton icon={ChevronRight} label={t('attachments.next')} onClick={() => step(1)} />}
      </div>
    </Sheet>
  );
}
