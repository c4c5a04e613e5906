import { Download, Share2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../controls/button';
import { FormError } from '../controls/field';
import { saveFile, shareFile } from '../save-file';
import { useAttempt } from '../use-attempt';
import styles from './pdf-buttons.module.css';

interface Props {
  make: () => Promise<File>;
  /** All that `make` prints from. A file that was made waits only while this stays the same. */
  from: object;
}

/** Makes a PDF when asked, to keep or to hand to another app. */
export function PdfButtons({ make, from }: Props) {
  const { t } = useTranslation();
  const making = useAttempt(t('collect.pdf.failed'));
  const [made, setMade] = useState<{ file: File; from: string }>();
  const ready = made && made.from === JSON.stringify(from) ? made.file : undefined;
  const [triedFrom, setTriedFrom] = useState<string>();
  // That one language is out of reach says nothing of the next.
  const error = making.error && triedFrom === JSON.stringify(from) ? making.error : undefined;

  function attempt(work: () => Promise<unknown>) {
    setTriedFrom(JSON.stringify(from));
    void making.run(work);
  }

  /** A browser shares only within seconds of a tap. A PDF that took longer waits for a second one. */
  async function share() {
    const file = ready ?? (await make());
    if (ready || navigator.userActivation?.isActive) await shareFile(file);
    else setMade({ file, from: JSON.stringify(from) });
  }

  return (
    <div className={styles.buttons}>
      <FormError>{error}</FormError>
      {'canShare' in navigator && (
        <Button variant={ready && 'primary'} icon={Share2} busy={making.busy} onClick={() => attempt(share)}>
          <span aria-live="polite">{t(ready ? 'invoices.print.ready' : 'words.share')}</span>
        </Button>
      )}
      <Button
        variant={ready ? 'secondary' : 'primary'}
        icon={Download}
        busy={making.busy}
        onClick={() => attempt(async () => saveFile(ready ?? (await make())))}
      >
        {t('collect.pdf.download')}
      </Button>
    </div>
  );
}
