import { FileSpreadsheet } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { listImports, previewUndo, undoImport, type PastImport } from '../../data/imports';
import { useRequest } from '../../data/http/use-request';
import { formatInstant } from '../../i18n/dates';
import { errorText } from '../../i18n/error-text';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { ClosedDaysNotice } from '../../ui/display/closed-days-notice';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { Question } from '../../ui/overlays/question';
import { showToast } from '../../ui/overlays/toast';
import { broughtText } from './import-words';

export function PastImports({ onUndone }: { onUndone: () => void }) {
  const { t } = useTranslation();
  const { answer: imports = [], failure, setAnswer } = useRequest(listImports);
  const [undoing, setUndoing] = useState<PastImport>();

  async function undo(past: PastImport) {
    const { entriesLeft, entriesShared } = await undoImport(past);
    const left = entriesLeft + entriesShared;
    setAnswer(imports.map((one) => (one === past ? { ...past, undone: true } : one)));
    showToast({ text: left > 0 ? t('importing.undo.doneBut', { left }) : t('importing.undone') });
    onUndone();
  }

  if (failure !== undefined) return <FormError>{errorText(failure)}</FormError>;
  if (imports.length === 0) return null;
  return (
    <>
      <RowGroup title={t('importing.past')}>
        {imports.map((past) => (
          <ListRow
            key={past.id}
            icon={FileSpreadsheet}
            title={past.fileName}
            detail={
              <>
                {broughtText(past.entries, past.customers)}
                <br />
                {formatInstant(past.createdAt)}
              </>
            }
          >
            {past.undone ? (
              <span className="muted small">{t('importing.undo.already')}</span>
            ) : (
              <Button onClick={() => setUndoing(past)}>{t('words.undo')}</Button>
            )}
          </ListRow>
        ))}
      </RowGroup>
      {undoing && <UndoQuestion past={undoing} onYes={() => undo(undoing)} onClose={() => setUndoing(undefined)} />}
    </>
  );
}

/** It cannot be agreed to until the server has said which closed days the undo would change. */
function UndoQuestion({ past, onYes, onClose }: { past: PastImport; onYes: () => unknown; onClose: () => void }) {
  const { t } = useTranslation();
  const { answer: preview, failure } = useRequest(() => previewUndo(past));
  return (
    <Question
      title={t('importing.undo.title')}
      yes={t('importing.undo.confirm')}
      disabled={!preview}
      onYes={onYes}
      onClose={onClose}
    >
      <p>{t('importing.undo.text', { file: past.fileName })}</p>
      {preview && <ClosedDaysNotice days={preview.closedDays} />}
      {failure !== undefined && <FormError>{errorText(failure)}</FormError>}
    </Question>
  );
}
