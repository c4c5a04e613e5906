import { t } from 'i18next';
import type { AlertAttempt } from '../../data/alerts';
import { formatInstant } from '../../i18n/dates';
import { english } from '../../i18n/english';
import styles from './logs.module.css';

const isWorded = (reason: string): reason is keyof typeof english.alerts.reasons => reason in english.alerts.reasons;

export function AlertLine({ at, channel, about, outcome, reason, recipient, message, smsParts }: AlertAttempt) {
  const parts = outcome === 'sent' && smsParts > 0 && t('alerts.parts', { count: smsParts });
  return (
    <li>
      <p className={styles.headline}>
        {t(`alerts.about.${about}`, { channel: t(`alerts.by.${channel}`) })}: {t(`alerts.outcomes.${outcome}`)}
      </p>
      {reason && <p>{isWorded(reason) ? t(`alerts.reasons.${reason}`) : t('alerts.providerSaid', { reason })}</p>}
      {message && <q>{message}</q>}
      <p className="muted">{[formatInstant(at), recipient, parts].filter(Boolean).join(' · ')}</p>
    </li>
  );
}
