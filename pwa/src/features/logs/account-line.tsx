import { t } from 'i18next';
import type { AccountEvent } from '../../data/logs/activity';
import { formatTime } from '../../i18n/dates';
import { english } from '../../i18n/english';
import styles from './logs.module.css';

export function AccountLine({ action, at, device, target }: AccountEvent) {
  const known = Object.hasOwn(english.activity.account, action);
  const deed = known ? t(`activity.account.${action}` as 'activity.account.signIn') : action;
  return (
    <li>
      <p className={styles.headline}>{target ? `${deed}: ${target}` : deed}</p>
      <p className="muted">{[formatTime(at), device].filter(Boolean).join(' · ')}</p>
    </li>
  );
}
