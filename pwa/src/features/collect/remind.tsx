import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { noteContact, setReminder } from '../../data/collect/collecting';
import { useAsked } from '../../data/collect/use-collecting';
import { commit } from '../../data/commands';
import { useLanguageOf } from '../../data/customers/use-customer-language';
import type { CustomerView } from '../../data/customers/use-customers';
import { useMay, useWillAsk } from '../../data/held/use-may';
import { duePaise } from '../../ledger/entries/balance';
import { keepCurrent, type Wording } from '../../ledger/collect/template';
import { AskNote } from '../../ui/display/ask-note';
import { MissingLanguage } from '../../ui/display/missing-language';
import { Loading } from '../../ui/lists/loading';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { orToast } from '../../ui/overlays/or-toast';
import { MessageBox } from '../../ui/sharing/send-message';
import { Sheet } from '../../ui/overlays/sheet';
import { useToday } from '../../ui/use-today';
import styles from './collect.module.css';
import { DebtAge } from './debt-age';
import { CustomerLanguage } from './customer-language';
import { ReminderDate } from './reminder-date';
import { textOf, useReminderWording } from './use-reminder';

function ReminderMessage({ customer, wording }: { customer: CustomerView; wording: Wording }) {
  const [reworded, setReworded] = useState<{ text: string; then: Wording }>();
  return (
    <MessageBox
      phone={customer.phone}
      text={reworded ? keepCurrent(reworded.text, reworded.then, wording) : textOf(wording)}
      onChange={(text) => setReworded({ text, then: wording })}
      onOpen={(way) => void orToast(() => commit(noteContact, customer.id, way))}
    />
  );
}

/** Sets the day on which the owner is reminded, and words a reminder to send now. */
export function Remind({ customer, onClose }: { customer: CustomerView; onClose: () => void }) {
  const { t } = useTranslation();
  const may = useMay();
  const asks = useWillAsk('customer', 'edit', customer);
  const { id, balance } = customer;
  const asked = useAsked(customer, useToday());
  const reminder = useReminderWording(asked ?? undefined);
  const owesNothing = balance && duePaise(balance) <= 0;
  const language = useLanguageOf(customer);

  async function remindOn(date: string) {
    if (await confirmSave({ dates: [{ date, use: 'due', was: customer.remindOn }] }))
      await commit(setReminder, customer, date);
  }

  return (
    <Sheet title={t('customers.reminder.title')} onClose={onClose}>
      {may.write && (
        <ReminderDate
          kind={customer.kind}
          value={customer.remindOn}
          onChange={(date) => void orToast(() => remindOn(date))}
        />
      )}
      <AskNote asks={asks} />
      {owesNothing ? (
        customer.kind === 'customer' && <p className="muted">{t('customers.reminder.nothingDue')}</p>
      ) : (
        <div className={styles.ends}>
          <DebtAge customerId={id} />
          {may.write && <CustomerLanguage customer={customer} />}
        </div>
      )}
      <MissingLanguage language={language} />
      {asked === null && !owesNothing && <Loading text={t('collect.downloading')} />}
      {reminder && <ReminderMessage key={customer.language} customer={customer} wording={reminder} />}
    </Sheet>
  );
}
