import { Download, Share2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button';
import { FormError } from './field';
import { saveFile, shareFile } from './save-file';
import { useAttempt } from './use-attempt';
import styles from './pdf-buttons.module.css';

/** Makes a PDF when asked, to keep or to hand to another app. */
export function PdfButtons({ make }: { make: () => Promise<File> }) {
  const { t } = useTranslation();
  const making = useAttempt(t('collect.pdf.failed'));
  const [made, setMade] = useState<{ file: File; by: typeof make }>();
  // Another `make` may have another language or period.
  const ready = made?.by === make ? made.file : undefined;

  /** A browser shares only within seconds of a tap. A PDF that took longer waits for a second one. */
  async function share() {
    const file = ready ?? (await make());
    if (ready || navigator.userActivation?.isActive) await shareFile(file);
    else setMade({ file, by: make });
  }

  return (
    <div className={styles.buttons}>
      <FormError>{making.error}</FormError>
      {'canShare' in navigator && (
        <Button variant={ready && 'primary'} icon={Share2} busy={making.busy} onClick={() => making.run(share)}>
          <span aria-live="polite">{t(ready ? 'invoices.print.ready' : 'words.share')}</span>
        </Button>
      )}
      <Button
        variant={ready ? 'secondary' : 'primary'}
        icon={Download}
        busy={making.busy}
        onClick={() => making.run(async () => saveFile(ready ?? (await make())))}
      >
        {t('collect.pdf.download')}
      </Button>
    </div>
  );
}
