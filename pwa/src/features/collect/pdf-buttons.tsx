import { Download, Share2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { FormError } from '../../ui/field';
import { saveFile, shareFile } from '../../ui/save-file';
import { useAttempt } from '../../ui/use-attempt';
import styles from './collect.module.css';

/** Makes a PDF when asked, to keep or to hand to another app. */
export function PdfButtons({ make }: { make: () => Promise<File> }) {
  const { t } = useTranslation();
  const making = useAttempt(t('collect.pdf.failed'));
  const deliver = (how: (file: File) => unknown) => () => making.run(async () => how(await make()));
  return (
    <div className={styles.deliver}>
      <FormError>{making.error}</FormError>
      {'canShare' in navigator && (
        <Button icon={Share2} busy={making.busy} onClick={deliver(shareFile)}>
          {t('words.share')}
        </Button>
      )}
      <Button variant="primary" icon={Download} busy={making.busy} onClick={deliver(saveFile)}>
        {t('collect.pdf.download')}
      </Button>
    </div>
  );
}
