import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Double } from '../../ledger/customers/doubles';
import { formatPhone } from '../../ledger/customers/phone';
import type { Customer } from '../../ledger/kinds/customer';
import { dotted, endRightToLeft } from '../../ledger/text';
import { Notice } from './notice';

/** Warns that someone being added may be in the book already, with enough to tell whether it is the same person. */
export function DoubleNotice({ double, action }: { double: Double<Customer>; action?: ReactNode }) {
  const { t } = useTranslation();
  const { person, sameName } = double;
  if (!sameName) {
    const text = t(person.archived ? 'customers.samePhoneArchived' : 'customers.samePhone', { name: person.name });
    return <Notice action={action}>{text}</Notice>;
  }
  const details = [person.archived && t('customers.archivedMark'), formatPhone(person.phone), person.address];
  const known = dotted(details);
  return (
    <Notice tone="warn" action={action}>
      {t('customers.sameName', { name: known ? `${endRightToLeft(person.name)} (${known})` : person.name })}
    </Notice>
  );
}
