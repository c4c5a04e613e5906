import { Clock, CloudOff, FileText, Image, LoaderCircle, Smartphone, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useFile } from '../../data/files/use-file';
import { dotted } from '../../ledger/text';
import styles from './attachments.module.css';
import { isPdf, pdfTitle, type Shown } from './shown';

const ICONS = { elsewhere: Smartphone, offline: CloudOff, failed: TriangleAlert, loading: Image, ready: Image };

/** So that opening a long account fetches only the photos in view. */
function useSeen() {
  const ref = useRef<HTMLButtonElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    if (isSeen || !ref.current) return;
    const watcher = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && setSeen(true));
    watcher.observe(ref.current);
    return () => watcher.disconnect();
  }, [isSeen]);
  return [ref, isSeen] as const;
}

interface Props {
  file: Shown;
  /** How many others it stands for. */
  more?: number;
  onOpen: () => void;
}

export function Thumbnail({ file, more = 0, onOpen }: Props) {
  const { t } = useTranslation();
  const [ref, isSeen] = useSeen();
  const { url, state, isUnsent, refusal } = useFile(isSeen ? file : undefined, 'thumbnail');
  const Icon = isPdf(file) || state === 'none' ? FileText : ICONS[state];
  const isWaiting = isUnsent && 'id' in file;
  const Mark = refusal ? TriangleAlert : Clock;
  const label = [
    isPdf(file) ? pdfTitle(file) : t('attachments.view'),
    more > 0 && t('attachments.andMore', { more }),
    isWaiting && t(refusal ? 'attachments.refused' : 'attachments.waiting'),
    (state === 'elsewhere' || state === 'offline' || state === 'failed') && t(`attachments.absent.${state}`),
  ].filter(Boolean);

  return (
    <button
      ref={ref}
      type="button"
      aria-label={dotted(label)}
      title={dotted(label)}
      className={styles.tile}
      onClick={onOpen}
    >
      {url && !isPdf(file) ? <img src={url} alt="" draggable={false} /> : <Icon size={22} />}
      {isWaiting && (
        <span className={styles.mark}>
          <Mark size={12} />
        </span>
      )}
      {more > 0 && <span className={styles.more}>+{more}</span>}
    </button>
  );
}

export function Preparing() {
  const { t } = useTranslation();
  return (
    <span role="img" aria-label={t('attachments.preparing')} className={styles.tile}>
      <LoaderCircle size={22} className={styles.spinner} />
    </span>
  );
}
