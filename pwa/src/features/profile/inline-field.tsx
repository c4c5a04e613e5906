import { Check, Pencil } from 'lucide-react';
import { useRef, useState, type ChangeEvent, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { editProfile } from '../../data/commands';
import { checkPhone } from '../../ledger/phone';
import type { ProfileFields } from '../../ledger/rows';
import { TextArea, TextField } from '../../ui/field';
import { IconButton } from '../../ui/icon-button';
import { useAttempt } from '../../ui/use-attempt';
import styles from './profile.module.css';

type Field = Exclude<
  keyof ProfileFields,
  'profileImage' | 'onboarded' | 'composition' | 'state' | `reminderTemplate${string}` | 'plan' | 'language'
>;

const CODE = { autoCapitalize: 'characters', autoComplete: 'off', spellCheck: false } as const;
const KEYBOARDS: Partial<Record<Field, object>> = {
  phone: { type: 'tel' },
  upiId: { ...CODE, autoCapitalize: 'none', inputMode: 'email' },
  gstNumber: CODE,
  udyamNumber: CODE,
};

interface RowProps {
  label: string;
  value: string;
  warning?: string;
  children?: ReactNode;
}

export function FieldRow({ label, value, warning, children }: RowProps) {
  const { t } = useTranslation();
  return (
    <div className={styles.row}>
      <div className={styles.text}>
        <p className="muted small">{label}</p>
        <p className={value ? styles.value : 'muted'}>{value || t('profile.notAdded')}</p>
        {warning && <p className={styles.warning}>{warning}</p>}
      </div>
      {children}
    </div>
  );
}

interface Props {
  profile: ProfileFields;
  field: Field;
  hint?: string;
  warning?: string;
}

/** Saves on its button, on Enter and on leaving. What cannot be saved stays open with its reason; Escape gives it up. */
export function InlineField({ profile, field, hint, warning }: Props) {
  const { t } = useTranslation();
  const [editing, setEditing] = useState(false);
  const [refocus, setRefocus] = useState(false);
  const label = t(`profile.fields.${field}`);

  function finish(hadFocus: boolean) {
    setEditing(false);
    setRefocus(hadFocus);
  }

  if (editing) return <Editor field={field} label={label} hint={hint} profile={profile} onDone={finish} />;
  return (
    <FieldRow label={label} value={profile[field]} warning={warning}>
      <IconButton
        icon={Pencil}
        label={t('profile.edit', { label })}
        autoFocus={refocus}
        onClick={() => setEditing(true)}
      />
    </FieldRow>
  );
}

interface EditorProps {
  field: Field;
  label: string;
  hint?: string;
  profile: ProfileFields;
  onDone: (hadFocus: boolean) => void;
}

function Editor({ field, label, hint, profile, onDone }: EditorProps) {
  const { t } = useTranslation();
  const [opened] = useState(profile);
  const [typed, setTyped] = useState(profile[field]);
  const row = useRef<HTMLDivElement>(null);
  const attempt = useAttempt(t('profile.failed'));

  const save = () =>
    attempt.run(async () => {
      if (field === 'phone' && typed !== opened[field]) checkPhone(typed);
      if (typed !== opened[field]) await editProfile(opened, { [field]: typed });
      onDone(Boolean(row.current?.contains(document.activeElement)));
    });

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') onDone(true);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void save();
  }

  const Input = field === 'address' || field === 'about' ? TextArea : TextField;
  return (
    <div
      ref={row}
      className={styles.editor}
      onBlur={(event) => !event.currentTarget.contains(event.relatedTarget) && save()}
    >
      <Input
        autoFocus
        enterKeyHint="done"
        className={styles.text}
        label={label}
        hint={hint}
        error={attempt.error}
        value={typed}
        onChange={(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
        {...KEYBOARDS[field]}
      />
      <IconButton icon={Check} label={t('words.save')} onClick={save} />
    </div>
  );
}
