import { useEffect, useState } from 'react';
import {
  answerTo,
  importFile,
  ONE_BY_ONE,
  type ImportProgress,
  type Mapping,
  type Reading,
  type Report,
} from '../../data/imports';

/** Each check sends the file again, so a larger one is checked only when the owner says so. */
const CHECK_BY_ITSELF_UP_TO_BYTES = 2 ** 20;

const NOTHING_SAID: Mapping = { columns: {}, answers: {} };

type Outcome = { of: Mapping; reading?: Reading; failure?: unknown };

/** One file on its way in: previewed, questioned and previewed again, until the owner imports what is shown. */
export function useImport(file: File, onImported: (report: Report) => void) {
  const [mapping, setMapping] = useState(NOTHING_SAID);
  const [sent, setSent] = useState(NOTHING_SAID);
  const [outcome, setOutcome] = useState<Outcome>();
  const [progress, setProgress] = useState<ImportProgress>({ step: 'sending', share: 0 });
  const [importing, setImporting] = useState(false);
  const [importFailure, setImportFailure] = useState<unknown>();

  useEffect(() => {
    const superseded = new AbortController();
    const { signal } = superseded;
    importFile(file, sent, { dryRun: true, onProgress: setProgress, signal }).then(
      (reading) => signal.aborted || setOutcome({ of: sent, reading }),
      (failure: unknown) => signal.aborted || setOutcome((last) => ({ of: sent, reading: last?.reading, failure })),
    );
    return () => superseded.abort();
  }, [file, sent]);

  function check(next = { ...mapping }) {
    setMapping(next);
    setSent(next);
    setImportFailure(undefined);
  }

  function say(said: Partial<Mapping>) {
    const next = {
      columns: { ...mapping.columns, ...said.columns },
      answers: { ...mapping.answers, ...said.answers },
    };
    const answered = outcome?.reading?.questions.every((question) => answerTo(question, next.answers));
    const regroups = said.columns ?? Object.values(said.answers ?? {}).includes(ONE_BY_ONE);
    if (file.size <= CHECK_BY_ITSELF_UP_TO_BYTES && (answered || regroups)) check(next);
    else setMapping(next);
  }

  async function confirm() {
    setImporting(true);
    setImportFailure(undefined);
    try {
      // The book may have changed since the preview, and so raised a new question.
      const reading = await importFile(file, sent, { dryRun: false, onProgress: setProgress });
      const { report } = reading;
      // A try whose reply was lost has added what was previewed, and leaves this one nothing to add.
      const wasAdded = report && importFailure !== undefined && report.entriesAdded + report.customersAdded === 0;
      if (report) onImported((wasAdded && outcome?.reading?.report) || report);
      else setOutcome({ of: sent, reading });
    } catch (failure) {
      setImportFailure(failure);
    } finally {
      setImporting(false);
    }
  }

  const checking = outcome?.of !== sent;
  return {
    mapping,
    reading: outcome?.reading,
    /** What is shown is what this mapping would import. */
    isCurrent: outcome?.of === mapping && outcome.failure === undefined,
    progress: checking || importing ? progress : null,
    importing,
    checkFailure: checking ? undefined : outcome.failure,
    importFailure,
    say,
    check: () => check(),
    confirm,
  };
}
