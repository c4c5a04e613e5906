import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { errorText } from '../../i18n/error-text';
import { MAX_LENGTH } from '../../ledger/kinds/field-rules';
import { trim } from '../../ledger/text';
import { Chip, ChipGroup, ToggleChip } from '../../ui/controls/chip';
import { TextField } from '../../ui/controls/field';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import styles from './entry-panel.module.css';

const MOST_OFFERED = 8;

interface Props {
  value: string;
  /** Who has come for this customer before. */
  recent: string[];
  onChange: (name: string) => void;
}

function TakenBySheet({ value, recent, onChange, onClose }: Props & { onClose: () => void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(value);
  const isTooLong = [...trim(typed)].length > MAX_LENGTH.takenBy;

  function choose(name: string) {
    onClose();
    onChange(trim(name));
  }

  return (
    <Sheet
      title={t('attachments.takenBy.label')}
      unsaved={false}
      onClose={onClose}
      onSubmit={() => isTooLong || choose(typed)}
      footer={<SubmitButton label={t('attachments.takenBy.done')} />}
    >
      {recent.length > 0 && (
        <ChipGroup legend={t('attachments.takenBy.recent')}>
          {recent.slice(0, MOST_OFFERED).map((name) => (
            <ToggleChip key={name} on={name === value} onClick={() => choose(name === value ? '' : name)}>
              {name}
            </ToggleChip>
          ))}
        </ChipGroup>
      )}
      <TextField
        // With names to tap, the phone's keyboard would only be in the way.
        data-autofocus={recent.length === 0 || undefined}
        label={t('words.name')}
        hint={t('attachments.takenBy.hint')}
        autoComplete="off"
        autoCapitalize="words"
        error={isTooLong ? errorText('too_long') : undefined}
        value={typed}
        onChange={setTyped}
      />
    </Sheet>
  );
}

/** Who came for the goods. */
export function TakenByChip(props: Props) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const { value } = props;
  const label = value ? t('attachments.takenBy.named', { name: value }) : t('attachments.takenBy.label');
  return (
    <div className={styles.takenBy}>
      <Chip chosen={value !== ''} aria-label={label} title={label} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {value || label}
      </Chip>
      {isOpen && <TakenBySheet {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}
