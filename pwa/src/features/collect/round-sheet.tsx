import { BookOpen, HandCoins, MessageCircle, MessageSquareText, Phone } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { setReminder } from '../../data/collect/collecting';
import { useAsked } from '../../data/collect/use-collecting';
import { commit } from '../../data/commands';
import { useLanguageOf } from '../../data/customers/use-customer-language';
import { useCustomer, type CustomerView } from '../../data/customers/use-customers';
import { useMay, useWillAsk } from '../../data/held/use-may';
import { formatDate } from '../../i18n/dates';
import { Action, ActionAnchor, ActionRow } from '../../ui/controls/action-row';
import { Button } from '../../ui/controls/button';
import { AskNote } from '../../ui/display/ask-note';
import { BalanceFigure } from '../../ui/display/figure';
import { MissingLanguage } from '../../ui/display/missing-language';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { orHeld, orToast, toastWithUndo } from '../../ui/overlays/or-toast';
import { Sheet } from '../../ui/overlays/sheet';
import { useToday } from '../../ui/use-today';
import styles from './collect.module.css';
import { DebtAge } from './debt-age';
import { ReminderDate } from './reminder-date';
import { useReminderLinks } from './use-reminder';

type Props = { opened: CustomerView; onPayment: (customer: CustomerView) => void; onClose: () => void };

/** All that can be done about one person on the round. */
export function RoundSheet({ opened, onPayment, onClose }: Props) {
  const { t } = useTranslation();
  // A payment from another device may take them off the round while this is open.
  const customer = useCustomer(opened.id) ?? opened;
  const may = useMay();
  const navigate = useNavigate();
  const asked = useAsked(customer, useToday());
  const { hasMessage: isWorded, hasPhone, linkFor, chooser } = useReminderLinks(asked ?? opened);
  const hasMessage = isWorded && asked !== null;
  const language = useLanguageOf(customer);
  const { name, remindOn: before } = customer;
  const [picked, setPicked] = useState<string>();
  const asks = useWillAsk('customer', 'edit', customer);

  const save = (reminderDate: string) =>
    orToast(async () => {
      if (!(await confirmSave({ dates: [{ date: reminderDate, use: 'due', was: before }] }))) return;
      const outcome = await orHeld(commit(setReminder, opened, reminderDate));
      onClose();
      if (outcome === 'held') return;
      const text = reminderDate
        ? t('round.dateSet', { name, date: formatDate(reminderDate) })
        : t('round.dateRemoved', { name });
      toastWithUndo(text, () => commit(setReminder, { ...customer, reminderDate }, before));
    });

  const footer = picked !== undefined && (
    <Button block variant="primary" onClick={() => save(picked)}>
      {t(asks ? 'held.ask' : 'words.save')}
    </Button>
  );
  // A calendar reports each date on the way to the wanted one, so its choice waits for Save.
  return (
    <Sheet title={name} onClose={onClose} footer={footer}>
      <div className={styles.ends}>
        <BalanceFigure of={customer} size="lg" />
        <DebtAge customerId={customer.id} />
      </div>
      <MissingLanguage language={language} />
      <ActionRow>
        {hasMessage && (
          <ActionAnchor icon={MessageCircle} {...linkFor('whatsapp')}>
            {t('round.whatsApp')}
          </ActionAnchor>
        )}
        {hasMessage && hasPhone && (
          <ActionAnchor icon={MessageSquareText} {...linkFor('sms')}>
            {t('round.sms')}
          </ActionAnchor>
        )}
        {hasPhone && (
          <ActionAnchor icon={Phone} {...linkFor('call')}>
            {t('customers.call')}
          </ActionAnchor>
        )}
        {may.write && (
          <Action
            icon={HandCoins}
            onClick={() => {
              onClose();
              onPayment(customer);
            }}
          >
            {t(customer.kind === 'supplier' ? 'meanings.supplierPayment' : 'words.received')}
          </Action>
        )}
        <Action icon={BookOpen} onClick={() => void navigate(`/customers/${customer.id}`)}>
          {t('round.account')}
        </Action>
      </ActionRow>
      {may.write && (
        <ReminderDate
          kind={customer.kind}
          value={picked ?? before}
          onChange={(date) => void save(date)}
          onPick={setPicked}
        />
      )}
      {may.write && <AskNote asks={asks} />}
      {chooser}
    </Sheet>
  );
}
