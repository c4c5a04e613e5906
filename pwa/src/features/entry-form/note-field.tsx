import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { refreshAccount } from '../../data/account/account';
import { useProfile } from '../../data/profile/use-profile';
import type { Customer } from '../../ledger/kinds/customer';
import { TextField } from '../../ui/controls/field';

type Props = Omit<ComponentProps<typeof TextField>, 'label'> & { customer: Customer | null | undefined };

/** An entry's note, which says so when the customer's link would show it. */
export function NoteField({ customer, ...props }: Props) {
  const { t } = useTranslation();
  const readers = useProfile()?.noteReaders;
  return (
    <TextField
      autoComplete="off"
      label={t('words.note')}
      hint={customer && readers?.includes(customer.id) ? t('entries.noteIsShown', { name: customer.name }) : undefined}
      // Another device may have turned the notes on since this one last asked.
      onFocus={() => void (customer && refreshAccount())}
      {...props}
    />
  );
}
