import { ArrowDownLeft, ArrowUpRight, BellRing, Eye, History, UserRoundX } from 'lucide-react';
import { useState, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { CustomerView } from '../data/use-customers';
import { useSyncStatus } from '../data/use-sync-status';
import { CustomerHeading } from '../features/customers/customer-heading';
import { EditCustomer } from '../features/customers/edit-customer';
import { Remind } from '../features/customers/remind';
import { EntryHistory } from '../features/entries/entry-history';
import { CustomerLog } from '../features/logs/logs';
import { formatDay } from '../i18n/dates';
import type { EntryType } from '../ledger/rows';
import { Action, ActionRow } from '../ui/action-row';
import { Button, ButtonLink } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Loading } from '../ui/loading';
import styles from './customers-page.module.css';
import { openEntry, startEntry } from './entry-sheet-state';

function Missing() {
  const { t } = useTranslation();
  if (useSyncStatus().state === 'syncing') return <Loading text={t('customers.loading')} />;
  return (
    <EmptyState icon={UserRoundX} title={t('errors.customer_not_found')} text={t('customers.missingHint')}>
      <ButtonLink to="/customers">{t('customers.seeAll')}</ButtonLink>
    </EmptyState>
  );
}

export function CustomerPage({ customer, editRoute }: { customer: CustomerView | undefined; editRoute: boolean }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [sheet, setSheet] = useState<'edit' | 'remind' | 'logs'>();
  const [withDeleted, setWithDeleted] = useState(false);
  const close = () => setSheet(undefined);

  if (!customer) {
    return (
      <div className={styles.customer}>
        <Missing />
      </div>
    );
  }
  const { id, reminderDate } = customer;
  // These buttons lie under Save. If a double tap opened an empty panel, the owner would write the entry again.
  const start = (type: EntryType) => (event: MouseEvent) => event.detail < 2 && startEntry(type, id);
  return (
    <div className={styles.customer}>
      <CustomerHeading customer={customer} onEdit={() => setSheet('edit')}>
        <ActionRow>
          <Action icon={BellRing} onClick={() => setSheet('remind')}>
            {[t('customers.remind'), reminderDate && formatDay(reminderDate)].filter(Boolean).join(' · ')}
          </Action>
          <Action icon={History} onClick={() => setSheet('logs')}>
            {t('logs.title')}
          </Action>
          <Action icon={Eye} aria-pressed={withDeleted} onClick={() => setWithDeleted(!withDeleted)}>
            {t('entries.showDeleted')}
          </Action>
        </ActionRow>
      </CustomerHeading>
      <EntryHistory customer={customer} withDeleted={withDeleted} onOpen={openEntry} />
      <div className={styles.footer}>
        <Button variant="received" icon={ArrowDownLeft} onClick={start('income')}>
          {t('words.received')}
        </Button>
        <Button variant="given" icon={ArrowUpRight} onClick={start('expense')}>
          {t('words.given')}
        </Button>
      </div>
      {sheet === 'edit' && <EditCustomer customer={customer} onClose={close} />}
      {editRoute && (
        <EditCustomer customer={customer} onClose={() => void navigate(`/customers/${id}`, { replace: true })} />
      )}
      {sheet === 'remind' && <Remind customer={customer} onClose={close} />}
      {sheet === 'logs' && <CustomerLog customerId={id} onClose={close} />}
    </div>
  );
}
