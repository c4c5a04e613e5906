import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { useMay } from '../../../data/held/use-may';
import { holdFile } from '../../../data/imports';
import { importItems, type ItemImport, type ItemMapping } from '../../../data/items/import-items';
import { useProfile } from '../../../data/profile/use-profile';
import { useSyncStatus } from '../../../data/sync/use-sync-status';
import { errorText } from '../../../i18n/error-text';
import { errorCode } from '../../../ledger/bahi-error';
import { hasInvoices, planLacks } from '../../../ledger/plans';
import { Button } from '../../../ui/controls/button';
import { FormError } from '../../../ui/controls/field';
import styles from '../../../ui/importing/preview.module.css';
import { Loading } from '../../../ui/lists/loading';
import { ChooseFile, ImportNotices } from '../../../ui/importing/choose-file';
import { NotYours } from '../../../ui/lists/not-yours';
import { showToast } from '../../../ui/overlays/toast';
import { PageBar } from '../../../ui/page-bar';
import { useAttempt } from '../../../ui/use-attempt';
import { ImportPreview } from './import-preview';
import { ItemsLocked } from './items-locked';

const NOTHING_SAID: ItemMapping = { columns: {}, pricesIncludeTax: false, update: false, skipBadRows: false };

export function ItemImportPage() {
  const { t } = useTranslation();
  const shop = useProfile();
  const { offline, waiting } = useSyncStatus();
  const [file, setFile] = useState<File>();
  if (!useMay().manage) return <NotYours />;
  if (!shop) return <Loading />;

  const bar = <PageBar title={t('items.import.title')} back="/items" hideBottomBar />;
  if (planLacks(shop, hasInvoices))
    return (
      <>
        {bar}
        <ItemsLocked />
      </>
    );
  return (
    <div className="page">
      {bar}
      <ImportNotices offline={offline} hasUnsent={file !== undefined && waiting > 0} />
      {file ? (
        <ImportFile file={file} onCancel={() => setFile(undefined)} />
      ) : (
        <div className="card stack">
          <p>{t('items.import.intro')}</p>
          <p className="muted small">{t('items.import.safe')}</p>
          <ChooseFile offline={offline} onChosen={async (chosen) => setFile(await holdFile(chosen))} />
        </div>
      )}
    </div>
  );
}

type Outcome = { of: ItemMapping; report?: ItemImport; failure?: unknown };

/** One file, previewed again at each thing that the owner says of it, until they import what is shown. */
function ImportFile({ file, onCancel }: { file: File; onCancel: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [mapping, setMapping] = useState(NOTHING_SAID);
  const [outcome, setOutcome] = useState<Outcome>();
  const importing = useAttempt();

  useEffect(() => {
    const superseded = new AbortController();
    const { signal } = superseded;
    importItems(file, mapping, { dryRun: true, signal }).then(
      (report) => signal.aborted || setOutcome({ of: mapping, report }),
      (failure: unknown) => signal.aborted || setOutcome((last) => ({ of: mapping, report: last?.report, failure })),
    );
    return () => superseded.abort();
  }, [file, mapping]);

  async function confirm() {
    const report = await importItems(file, mapping, { dryRun: false });
    // The list may have changed since the preview.
    if (report.stop) return setOutcome({ of: mapping, report });
    await navigate('/items', { replace: true });
    showToast({ text: report.added > 0 ? t('items.added', { count: report.added }) : t('items.import.done') });
  }

  const { report, failure } = outcome ?? {};
  const isChecking = outcome?.of !== mapping;
  const hasFailed = !isChecking && failure !== undefined;
  const hasNews = report && report.added + report.counted + (mapping.update ? report.differing : 0) > 0;
  return (
    <>
      <h2 className={styles.name}>{file.name}</h2>
      {!outcome && <Loading />}
      {report && (
        <fieldset className={styles.body} disabled={importing.busy} aria-busy={isChecking}>
          <ImportPreview report={report} mapping={mapping} onSay={(said) => setMapping({ ...mapping, ...said })} />
        </fieldset>
      )}
      <div className={styles.footer}>
        <FormError>{hasFailed && errorText(failure)}</FormError>
        {importing.error && (
          <FormError>
            {importing.error} {errorCode(importing.failure) !== 'plan_limit' && t('importing.safeToRetry')}
          </FormError>
        )}
        {!isChecking && report?.stop === 'badRows' && <p className="muted small">{t('items.import.mendFirst')}</p>}
        <div className={styles.actions}>
          {!importing.busy && <Button onClick={onCancel}>{t('words.cancel')}</Button>}
          {hasFailed ? (
            <Button variant="primary" onClick={() => setMapping({ ...mapping })}>
              {t('words.retry')}
            </Button>
          ) : (
            <Button
              variant="primary"
              disabled={isChecking || !hasNews || Boolean(report.stop)}
              busy={importing.busy}
              onClick={() => importing.run(confirm)}
            >
              {t('importing.confirm')}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
