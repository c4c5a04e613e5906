import { useTranslation } from 'react-i18next';
import styles from './loading.module.css';

/** Appears only after a moment, so that a quick load does not flicker. */
export function Loading({ text }: { text?: string }) {
  const { t } = useTranslation();
  return (
    <p role="status" className={styles.loading}>
      {text ?? t('words.loading')}
    </p>
  );
}
