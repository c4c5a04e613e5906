import { useTranslation } from 'react-i18next';
import { discardAttention } from '../../data/attention/answers';
import { commit } from '../../data/commands';
import type { AttentionItem } from '../../data/attention/use-attention';
import { formatInstant } from '../../i18n/dates';
import { Button, ButtonLink } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { orToast } from '../../ui/overlays/or-toast';
import styles from './attention.module.css';

export function DamageCard({ item }: { item: AttentionItem }) {
  const { t } = useTranslation();
  return (
    <article className="card stack">
      <div className={styles.heading}>
        <h3>{t('attention.damage.title')}</h3>
        <span className="muted small">{formatInstant(item.at)}</span>
      </div>
      <Notice tone="warn">{t('attention.damage.why')}</Notice>
      <p>{t('attention.damage.advice')}</p>
      <div className={styles.actions}>
        <Button onClick={() => orToast(() => commit(discardAttention, item.id))}>
          {t('attention.damage.checked')}
        </Button>
        <ButtonLink variant="primary" to="/ledger">
          {t('attention.damage.look')}
        </ButtonLink>
      </div>
    </article>
  );
}
