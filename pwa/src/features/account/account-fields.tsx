import { useTranslation } from 'react-i18next';
import { TextField } from '../../ui/controls/field';
import { PasswordField } from '../../ui/controls/password-field';

export function EmailField(props: { error?: string; defaultValue?: string }) {
  const { t } = useTranslation();
  return <TextField name="email" type="email" required autoComplete="username" label={t('words.email')} {...props} />;
}

export function NewPasswordField(props: { name: string; label: string; error?: string }) {
  const { t } = useTranslation();
  return <PasswordField autoComplete="new-password" hint={t('account.passwordHint')} {...props} />;
}
