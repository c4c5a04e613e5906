import { ClockAlert, CloudDownload, CloudUpload } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { Notice } from '../../ui/display/notice';
import styles from './sync-notices.module.css';

export function SyncNotices() {
  const { t } = useTranslation();
  const { filling, recovering, clockWrong, cannotStore } = useSyncStatus();
  const percent = filling ? Math.min(99, Math.floor((100 * filling.done) / Math.max(1, filling.total))) : 0;
  return (
    <>
      {clockWrong && (
        <Notice tone="warn" icon={ClockAlert}>
          {t('sync.clockWrong')}
        </Notice>
      )}
      {cannotStore && <Notice tone="error">{t('sync.cannotStore')}</Notice>}
      {recovering && <Notice icon={CloudUpload}>{t('sync.recovering')}</Notice>}
      {filling && !recovering && (
        <Notice icon={CloudDownload}>
          <label>
            {t('sync.filling', { percent })}
            <progress className={styles.progress} max={100} value={percent} />
          </label>
        </Notice>
      )}
    </>
  );
}
