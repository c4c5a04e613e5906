import { Archive, Pencil, Phone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { noteContact } from '../../data/collect/collecting';
import { commit } from '../../data/commands';
import type { CustomerView } from '../../data/customers/use-customers';
import { useMay } from '../../data/held/use-may';
import { useRequestOn } from '../../data/held/use-requests';
import { entryName, namedAmount } from '../../i18n/money-words';
import { figuresOf, listForAccount, type Side } from '../../ledger/entries/figures';
import { isOpening, type Meaning } from '../../ledger/entries/meaning';
import { formatPhone } from '../../ledger/customers/phone';
import { dotted } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { BalanceFigure } from '../../ui/display/figure';
import { IconButton, IconLink } from '../../ui/controls/icon-button';
import { LimitWarning } from '../../ui/display/limit-warning';
import { Notice } from '../../ui/display/notice';
import { RequestNotice } from '../../ui/display/request-notice';
import { orToast } from '../../ui/overlays/or-toast';
import { PageBar } from '../../ui/page-bar';
import { useContactLinks } from '../../ui/use-contact-links';
import { useWide } from '../../ui/use-wide';
import { revive } from './archive';
import styles from './customer-heading.module.css';

interface Props {
  customer: CustomerView;
  viewSwitch: ReactNode;
  /** What stands beside the balance: held cheques, and what the customer has said of it. */
  remarks: ReactNode;
  onEdit: () => void;
  /** The row of actions. */
  children: ReactNode;
}

/** What the balance is made of. */
function Totals({ customer: { balance, kind } }: Pick<Props, 'customer'>) {
  const { t } = useTranslation();
  const figures = balance && figuresOf([[balance, kind]]);
  function nameOf(name: Side | Meaning) {
    if (name === 'given' || name === 'received') return t(`words.${name}`);
    const { openingToCollect, openingToPay } = figures?.byMeaning ?? {};
    return isOpening(name) && openingToCollect && openingToPay ? t(`money.apart.${name}`) : entryName(name);
  }
  const lines = figures && listForAccount(figures, kind).map(({ name, paise }) => namedAmount(nameOf(name), paise));
  return (
    <div className={styles.totals}>
      {kind === 'supplier' && <p className={styles.kind}>{t('words.supplier')}</p>}
      {lines?.map((line, place) => (
        <p key={place}>{line}</p>
      ))}
    </div>
  );
}

/** Who this is and where their account stands. On a phone the name and its buttons go in the top bar. */
export function CustomerHeading({ customer, viewSwitch, remarks, onEdit, children }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const asked = useRequestOn(customer.id);
  const wide = useWide();
  const { name, phone } = customer;
  const { hasPhone, linkFor, chooser } = useContactLinks(
    phone,
    '',
    (way) => void orToast(() => commit(noteContact, customer.id, way)),
  );
  const call = linkFor('call');
  const buttons = (
    <>
      {hasPhone && <IconLink icon={Phone} label={t('customers.call')} to={call.href} onClick={call.onClick} />}
      {may.write && <IconButton icon={Pencil} label={t('customers.edit')} onClick={onEdit} />}
    </>
  );

  return (
    <section aria-label={t('money.balanceDue')} className={styles.heading}>
      {wide ? (
        <div className={styles.name}>
          <div>
            <h2 className="truncate">{name}</h2>
            <p className="muted small truncate">{dotted([formatPhone(phone), customer.email, customer.address])}</p>
          </div>
          {buttons}
        </div>
      ) : (
        <PageBar title={name} back="/customers" hideBottomBar>
          {buttons}
        </PageBar>
      )}
      <div className={styles.figures}>
        <BalanceFigure of={customer} size="lg" />
        {viewSwitch}
        {remarks}
        <Totals customer={customer} />
      </div>
      <LimitWarning of={customer} />
      {customer.archived && (
        <Notice
          icon={Archive}
          action={
            may.write && (
              <Button variant="quiet" onClick={() => revive(customer)}>
                {t(may.manage ? 'customers.revive' : 'held.ask')}
              </Button>
            )
          }
        >
          {t('customers.isArchived')}
        </Notice>
      )}
      <RequestNotice {...asked} />
      {children}
      {chooser}
    </section>
  );
}
