import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../data/commands';
import { nameSeries } from '../../data/invoices/series';
import { useNextNumber } from '../../data/invoices/use-invoices';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { FormError, TextField } from '../../ui/controls/field';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';

export function SeriesSheet({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const number = useNextNumber(useToday());
  const [name, setName] = useState('');
  const saving = useAttempt(undefined, ['series']);
  // Until every invoice has arrived, nobody can tell whether a name is unused.
  const filling = useSyncStatus().filling !== null;

  return (
    <Sheet
      title={t('invoices.series.title')}
      onClose={onClose}
      onSubmit={() => saving.run(() => commit(nameSeries, name).then(onClose))}
      footer={<SubmitButton disabled={filling} />}
    >
      {number && <b>{t('invoices.series.next', { number })}</b>}
      <p className="muted">{t('invoices.series.text')}</p>
      <TextField
        label={t('invoices.series.name')}
        hint={t('invoices.series.hint')}
        error={saving.errorOf('series')}
        autoCapitalize="characters"
        autoComplete="off"
        value={name}
        onChange={setName}
      />
      <FormError>{saving.error}</FormError>
    </Sheet>
  );
}
