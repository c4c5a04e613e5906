import { useTranslation } from 'react-i18next';
import { readAlertUsage } from '../../data/alerts';
import { useAnswer } from '../../data/use-answer';

/** Only the server knows what it has sent, so offline there is no count. */
export function SmsCount() {
  const { t } = useTranslation();
  const { answer: used } = useAnswer(readAlertUsage);
  if (!used) return null;
  return (
    <>
      <br />
      {t('alerts.thisMonth', { sms: used.sms, parts: t('alerts.parts', { count: used.smsParts }) })}
    </>
  );
}
