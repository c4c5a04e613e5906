import { Moon, Sun } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '../../ui/controls/icon-button';
import { setTheme, useTheme } from '../../ui/theme';

export function ThemeToggle() {
  const { t } = useTranslation();
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <IconButton
      icon={other === 'dark' ? Moon : Sun}
      label={t(`settings.switchTo.${other}`)}
      onClick={() => setTheme(other)}
    />
  );
}
