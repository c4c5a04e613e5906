import { CloudDownload, Download, SearchX } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useProfile } from '../../data/profile/use-profile';
import { columnTitle, linesOf, periodText, tableTitle, type ReportPaper } from '../../i18n/report-words';
import type { ReportName } from '../../ledger/reports/choices';
import type { Table } from '../../ledger/reports/table';
import { dotted } from '../../ledger/text';
import { Plot } from '../../ui/charts/plot';
import { classNames } from '../../ui/class-names';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { PageBar } from '../../ui/page-bar';
import { saveFile } from '../../ui/save-file';
import { useAttempt } from '../../ui/use-attempt';
import { BehindSheet } from './behind-sheet';
import { reportCsv } from './report-csv';
import { ReportTable, type Place } from './report-table';
import styles from './reports.module.css';

// Remembered, since opening a figure would draw the chart again.
const MonthChart = memo(function MonthChart({ table }: { table: Table }) {
  // Its words come from outside React, so it must hear of another language itself.
  useTranslation();
  const points = linesOf({ ...table, total: undefined }).map(({ title, cells }) => {
    const [given, received] = cells.map(({ value }) => Number(value));
    return { label: title, given, received };
  });
  const names = { given: columnTitle('given'), received: columnTitle('collected') };
  return (
    <div className="card">
      <div className={styles.plot}>
        <Plot title={tableTitle(table)} names={names} points={points} />
      </div>
    </div>
  );
});

function Downloads({ paper, fileName }: { paper: ReportPaper; fileName: string }) {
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

interface Props {
  name: ReportName;
  title?: string;
  dates: { from: string; to: string };
  /** Null during a first sync, and undefined while they are read. */
  tables: Table[] | null | undefined;
  /** What else narrows the report, in words. */
  details?: string[];
  /** For the downloads only. */
  notes?: string[];
  controls?: ReactNode;
  /** Goes at the foot of the first table. */
  children?: ReactNode;
}

export function ReportView({ name, dates, tables, details = [], notes = [], controls, children, ...props }: Props) {
  const { t } = useTranslation();
  const shop = useProfile();
  const [opened, setOpened] = useState<Place>();
  const title = props.title ?? t(`reports.names.${name}`);
  const explanation = name === 'dues' || name === 'credit' || name === 'gst' ? t(`reports.explained.${name}`) : '';
  const filled = tables?.filter(({ rows }) => rows.length > 0) ?? [];
  const paper = {
    shop: dotted([shop?.businessName, name === 'gst' && shop?.gstNumber]),
    title,
    details: [periodText(dates), ...details],
    notes: [...notes, explanation].filter(Boolean),
    tables: filled,
  };
  const fileName = ['bahi', name, ...new Set([dates.from, dates.to])].filter(Boolean).join('-');

  return (
    <div className={classNames('page page-wide', styles.report)}>
      <PageBar title={title} back="/reports" />
      <div className={styles.covers}>
        {controls}
        <p className="muted small">{dotted(paper.details)}</p>
        {filled.length > 0 && <Downloads paper={paper} fileName={fileName} />}
      </div>
      {tables === undefined && <Loading />}
      {tables === null && (
        <EmptyState icon={CloudDownload} title={t('reports.filling')} text={t('reports.fillingHint')} />
      )}
      {tables && filled.length === 0 && (
        <EmptyState icon={SearchX} title={t('reports.none')} text={t('reports.noneHint')} />
      )}
      {filled[0]?.id === 'months' && <MonthChart table={filled[0]} />}
      {filled.map((table, place) => (
        <ReportTable key={table.id} table={table} onOpen={setOpened}>
          {place === 0 && children}
        </ReportTable>
      ))}
      {tables && explanation && <p className="muted small">{explanation}</p>}
      {tables && opened && <BehindSheet tables={tables} place={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
