import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { NewCustomer } from '../../data/backup/backups';
import { useCustomers } from '../../data/customers/use-customers';
import { doublesFinder } from '../../ledger/customers/doubles';
import { formatPhone } from '../../ledger/customers/phone';
import { Notice } from '../../ui/display/notice';
import { FirstFew } from './first-few';

const nameAndPhone = ({ name, phone }: NewCustomer) => (phone ? `${name} (${formatPhone(phone)})` : name);

/** The file's new customers whom the book seems to have already, as when they were retyped from paper. */
export function LikelyDoubles({ newCustomers }: { newCustomers: NewCustomer[] }) {
  const { t } = useTranslation();
  const customers = useCustomers();
  const pairs = useMemo(() => {
    // The restore itself brings them into the book, and namesakes within the file were always two people.
    const arriving = new Set(newCustomers.map(({ id }) => id));
    const doublesOf = doublesFinder((customers ?? []).filter(({ id }) => !arriving.has(id)));
    return newCustomers.flatMap((added) =>
      doublesOf(added)
        .slice(0, 1)
        .map(({ person }) => ({ added, held: person })),
    );
  }, [customers, newCustomers]);
  if (pairs.length === 0) return null;
  return (
    <section className="stack">
      <Notice tone="warn">{t('backup.preview.doubles', { count: pairs.length })}</Notice>
      <FirstFew>
        {pairs.map(({ added, held }) => (
          <p key={added.id}>
            <b>{nameAndPhone(added)}</b>
            <br />
            <span className="muted small">{t('backup.preview.heldAs', { name: nameAndPhone(held) })}</span>
          </p>
        ))}
      </FirstFew>
      <p className="muted small">{t('backup.preview.doublesAdvice')}</p>
    </section>
  );
}
