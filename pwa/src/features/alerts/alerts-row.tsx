import { Send } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { lastAlertSetup, readAlertSetup, type AlertSetup, type Channel } from '../../data/alerts';
import { commit } from '../../data/commands';
import { editCustomer } from '../../data/customers/write-customers';
import { useWillAsk } from '../../data/held/use-may';
import { useRequest } from '../../data/http/use-request';
import type { CustomerView } from '../../data/customers/use-customers';
import { useProfile } from '../../data/profile/use-profile';
import { formatTime } from '../../i18n/dates';
import { alertNumber, formatPhone } from '../../ledger/customers/phone';
import { hasAlerts, planLacks } from '../../ledger/plans';
import { Checkbox, FormError } from '../../ui/controls/field';
import { AskNote } from '../../ui/display/ask-note';
import { Notice } from '../../ui/display/notice';
import { SheetRow } from '../../ui/lists/sheet-row';
import { orHeld } from '../../ui/overlays/or-toast';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import styles from './alerts.module.css';

const CHANNELS = ['sms', 'email'] as const;

export function AlertsRow({ customer }: { customer: CustomerView }) {
  const { t } = useTranslation();
  const on = CHANNELS.filter((channel) => customer[`${channel}Alerts`]).map((channel) => t(`alerts.by.${channel}`));
  return (
    <SheetRow icon={Send} title={t('alerts.title')} detail={on.join(', ') || t('alerts.off')}>
      {(close) => <AlertsSheet customer={customer} onClose={close} />}
    </SheetRow>
  );
}

const hourInIndia = (hour: number) => formatTime(`2026-01-01T${String(hour).padStart(2, '0')}:00:00+05:30`);

function AlertsSheet({ customer, onClose }: { customer: CustomerView; onClose: () => void }) {
  const { t } = useTranslation();
  const profile = useProfile();
  const asks = useWillAsk('customer', 'edit', customer);
  const { answer, failure } = useRequest(readAlertSetup);
  const setup = answer ?? lastAlertSetup();
  const locked = planLacks(profile, hasAlerts);
  const { from = 0, until = 0 } = setup?.quietHours ?? {};

  return (
    <Sheet title={t('alerts.title')} onClose={onClose}>
      <p className="muted">{t('alerts.text')}</p>
      <AskNote asks={asks} />
      {locked && <Notice tone="warn">{t('alerts.locked')}</Notice>}
      {!setup && failure !== undefined && <Notice>{t('alerts.setupUnknown')}</Notice>}
      {CHANNELS.map((channel) => (
        <Switch key={channel} customer={customer} channel={channel} setup={setup} locked={locked} />
      ))}
      {(setup?.sms || setup?.email) && (
        <p className="muted small">
          {from !== until && t('alerts.quiet', { from: hourInIndia(from), until: hourInIndia(until) })}{' '}
          {t('alerts.cap', { cap: setup.dailyCap })}
        </p>
      )}
    </Sheet>
  );
}

type SwitchProps = { customer: CustomerView; channel: Channel; setup: AlertSetup | undefined; locked: boolean };

function Switch({ customer, channel, setup, locked }: SwitchProps) {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const on = customer[`${channel}Alerts`];
  const address = channel === 'email' ? customer.email : formatPhone(alertNumber(customer.phone));

  return (
    <div className={styles.channel}>
      <Checkbox
        label={t(`alerts.switch.${channel}`)}
        checked={on}
        // Whatever stands in the way, an alert can be switched off.
        disabled={!on && (locked || !address)}
        onChange={() => attempt.run(() => orHeld(commit(editCustomer, customer, { [`${channel}Alerts`]: !on })))}
      />
      {!address && <p className="muted small">{t(`alerts.noAddress.${channel}`)}</p>}
      {setup?.[channel] === false ? (
        <Notice tone="warn">{t(`alerts.noProvider.${channel}`)}</Notice>
      ) : channel === 'sms' && setup?.smsAllowed === false ? (
        <Notice tone="warn">{t('alerts.notAllowed')}</Notice>
      ) : (
        address && <p className="muted small truncate">{address}</p>
      )}
      <FormError>{attempt.error}</FormError>
    </div>
  );
}
