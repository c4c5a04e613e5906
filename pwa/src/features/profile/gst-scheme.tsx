import { useTranslation } from 'react-i18next';
import { editProfile } from '../../data/commands';
import type { ProfileFields } from '../../ledger/kinds/profile';
import { stateOfGstin } from '../../ledger/gst/states';
import { Checkbox } from '../../ui/controls/field';
import { orToast } from '../../ui/overlays/or-toast';
import { StateField } from '../../ui/controls/state-field';

/** What a GSTIN does not tell: the scheme, and the state where its code has been retired. */
export function GstScheme({ profile }: { profile: ProfileFields }) {
  const { t } = useTranslation();
  if (profile.gstNumber === '') return null;
  return (
    <div className="card stack">
      <div>
        <Checkbox
          label={t('invoices.composition')}
          checked={profile.composition}
          onChange={(composition) => orToast(() => editProfile(profile, { composition }))}
        />
        <p className="muted small">{t('invoices.compositionHint')}</p>
      </div>
      {!stateOfGstin(profile.gstNumber) && (
        <StateField value={profile.state} onChange={(state) => orToast(() => editProfile(profile, { state }))} />
      )}
    </div>
  );
}
