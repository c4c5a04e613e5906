import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { editCustomer } from '../../data/commands';
import { formatDate } from '../../i18n/dates';
import type { Customer } from '../../ledger/rows';
import { Button } from '../../ui/button';
import { orToast } from '../../ui/or-toast';
import { Sheet } from '../../ui/sheet';
import { showToast } from '../../ui/toast';
import { ReminderDate } from './reminder-date';

export function NextDate({ customer, onClose }: { customer: Customer; onClose: () => void }) {
  const { t } = useTranslation();
  const { id, name, reminderDate: before } = customer;
  const [picked, setPicked] = useState<string>();

  const save = (reminderDate: string) =>
    orToast(async () => {
      await editCustomer(id, { reminderDate });
      onClose();
      showToast({
        text: reminderDate
          ? t('round.dateSet', { name, date: formatDate(reminderDate) })
          : t('round.dateRemoved', { name }),
        actions: [{ label: t('words.undo'), onPress: () => orToast(() => editCustomer(id, { reminderDate: before })) }],
      });
    });

  const footer = picked !== undefined && (
    <Button block variant="primary" onClick={() => save(picked)}>
      {t('words.save')}
    </Button>
  );
  // A calendar reports each date on the way to the wanted one, so its choice waits for Save.
  return (
    <Sheet title={name} onClose={onClose} footer={footer}>
      <ReminderDate value={picked ?? before} onChange={(date) => void save(date)} onPick={setPicked} />
    </Sheet>
  );
}
