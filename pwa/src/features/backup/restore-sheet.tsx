import { t } from 'i18next';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { restore, type BackupFault, type Restored } from '../../data/backup/backups';
import { errorText } from '../../i18n/error-text';
import { BahiError } from '../../ledger/bahi-error';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { Loading } from '../../ui/lists/loading';
import { Sheet } from '../../ui/overlays/sheet';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { bringsNews, RestorePreview } from './restore-preview';

function explain(failure: unknown): string {
  const { row, name, column, cause }: BackupFault = (failure instanceof BahiError && failure.details) || {};
  return [
    t('backup.restore.failed'),
    column && t('backup.restore.atColumn', { column }),
    row && (name ? t('backup.restore.atNamedRow', { row, name }) : t('backup.restore.atRow', { row })),
    errorText(failure, ''),
    cause && errorText(cause, ''),
  ]
    .filter(Boolean)
    .join(' ');
}

const isTheFilesFault = (failure: unknown) => failure instanceof BahiError && /backup|too_large/.test(failure.code);

type Props = { file: File; onRestored: () => void; onClose: () => void };

/** Shows what a file would change, and merges it once the owner agrees. */
export function RestoreSheet({ file, onRestored, onClose }: Props) {
  const { t } = useTranslation();
  const [preview, setPreview] = useState<Restored>();
  const { run, busy, failure } = useAttempt();
  const look = () => run(async () => setPreview(await restore(file, { dryRun: true })));
  const lookOnOpening = useEffectEvent(look);
  useEffect(() => void lookOnOpening(), []);

  // A restore goes on when its sheet is closed, and its failure must still be heard of.
  const closed = useRef(false);
  function close() {
    closed.current = true;
    onClose();
  }

  async function merge() {
    try {
      await restore(file, { dryRun: false });
      onRestored();
    } catch (error) {
      if (closed.current) showToast({ text: explain(error), tone: 'error' });
      throw error;
    }
  }

  const canMerge = preview && bringsNews(preview);
  const footer = (
    <>
      <Button onClick={close}>{t(canMerge && !busy ? 'words.cancel' : 'words.close')}</Button>
      {canMerge && (
        <Button variant="primary" busy={busy} onClick={() => run(merge)}>
          {t('backup.restore.confirm')}
        </Button>
      )}
      {!preview && failure !== undefined && !isTheFilesFault(failure) && (
        <Button variant="primary" onClick={look}>
          {t('words.retry')}
        </Button>
      )}
    </>
  );

  return (
    <Sheet title={t('backup.restore.title')} footer={footer} onClose={close}>
      {failure !== undefined && <FormError>{explain(failure)}</FormError>}
      {preview ? <RestorePreview {...preview} /> : busy && <Loading text={t('backup.restore.checking')} />}
    </Sheet>
  );
}
