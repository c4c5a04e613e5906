import { Download } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { ReportPaper } from '../../i18n/report-words';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { saveFile } from '../../ui/save-file';
import { useAttempt } from '../../ui/use-attempt';
import { reportCsv } from './report-csv';
import styles from './reports.module.css';

export function Downloads({ paper, fileName }: { paper: ReportPaper; fileName: string }) {
  const { t, i18n } = useTranslation();
  const printing = useAttempt();
  const saveCsv = () => saveFile(new File([reportCsv(paper)], `${fileName}.csv`, { type: 'text/csv' }));
  async function savePdf() {
    const { reportPdf } = await import('../../pdf/report');
    saveFile(await reportPdf(paper, i18n.language, fileName));
  }
  return (
    <div role="group" aria-label={t('reports.download')} className={styles.downloads}>
      <Button variant="quiet" icon={Download} onClick={saveCsv}>
        CSV
      </Button>
      <Button variant="quiet" icon={Download} busy={printing.busy} onClick={() => printing.run(savePdf)}>
        PDF
      </Button>
      <FormError>{printing.error}</FormError>
    </div>
  );
}
