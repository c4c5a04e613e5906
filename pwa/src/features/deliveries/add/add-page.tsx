import { useState, type FormEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useCustomers } from '../../../data/customers/use-customers';
import { useOrders } from '../../../data/deliveries/use-deliveries';
import { draftKey } from '../../../data/drafts/tab';
import { useDraft } from '../../../data/drafts/use-draft';
import { useMay } from '../../../data/held/use-may';
import { formatDay } from '../../../i18n/dates';
import { dotted } from '../../../ledger/text';
import { Button } from '../../../ui/controls/button';
import { FormError } from '../../../ui/controls/field';
import { Segmented } from '../../../ui/controls/segmented';
import { Loading } from '../../../ui/lists/loading';
import { NotYours } from '../../../ui/lists/not-yours';
import { PageBar } from '../../../ui/page-bar';
import { useAttempt } from '../../../ui/use-attempt';
import { useToday } from '../../../ui/use-today';
import styles from './add.module.css';
import { confirmDates } from '../orders/confirm-dates';
import { blankOrder, ORDER_FIELDS, priceText, readOrder, scheduleText, type OrderDraft } from '../orders/order-draft';
import { OrderFields, ProductChips } from '../orders/order-fields';
import rows from '../rows.module.css';
import { KnownHomes } from './known-homes';
import { NewHomes } from './new-homes';
import type { Offer } from './offer';

const DRAFT = draftKey('add-homes');
const SOURCES = ['known', 'new'] as const;

/** Says once what is delivered, and then gives it to many homes. */
export function AddPage() {
  const { t } = useTranslation();
  const may = useMay();
  const today = useToday();
  const [orders, everyone] = [useOrders(), useCustomers()];
  const { draft: typed, change } = useDraft<Partial<OrderDraft>>(DRAFT, {});
  // Not in the draft, or a visit next month would start its homes on this month's date.
  const [startDate, setStartDate] = useState<string>();
  const draft = { ...blankOrder(today), ...typed, startDate: startDate ?? today };
  const attempt = useAttempt(undefined, ORDER_FIELDS);
  const [offer, setOffer] = useState<Offer>();
  const [chosen, setSource] = useState<(typeof SOURCES)[number]>();

  if (!may.manage) return <NotYours />;
  const bar = <PageBar title={t('deliveries.add.title')} back="/deliveries" hideBottomBar />;
  if (!orders || !everyone)
    return (
      <>
        {bar}
        <Loading />
      </>
    );
  const customers = everyone.filter(({ kind, archived }) => kind === 'customer' && !archived);

  function goOn(event: FormEvent) {
    event.preventDefault();
    void attempt.run(async () => {
      const fields = readOrder(draft);
      if (!(await confirmDates(fields.startDate))) return;
      setSource(chosen ?? (customers.length > 0 ? 'known' : 'new'));
      setOffer(fields);
    });
  }

  if (!offer || !chosen) {
    return (
      <form noValidate className={rows.sheetOfRows} onSubmit={goOn}>
        {bar}
        <div className={`stack ${styles.form} ${styles.scrolls}`}>
          <p className="muted">{t('deliveries.add.hint')}</p>
          <ProductChips orders={orders} today={today} onPick={change} />
          <OrderFields
            withoutQuantity
            draft={draft}
            change={({ startDate, ...fields }) => (startDate === undefined ? change(fields) : setStartDate(startDate))}
            attempt={attempt}
          />
          <FormError>{attempt.error}</FormError>
        </div>
        <div className={rows.footer}>
          <Button type="submit" variant="primary">
            {t('deliveries.add.next')}
          </Button>
        </div>
      </form>
    );
  }
  const head = (
    <>
      <div className={styles.what}>
        <p className={rows.text}>
          <span className={rows.name}>{dotted([offer.name, priceText(offer, offer.ratePaise)])}</span>{' '}
          {`${scheduleText(offer)} · ${t('deliveries.order.firstDay')}: ${formatDay(offer.startDate)}`}
        </p>
        <Button variant="quiet" onClick={() => setOffer(undefined)}>
          {t('words.edit')}
        </Button>
      </div>
      <Segmented
        label={t('deliveries.add.who')}
        value={chosen}
        options={SOURCES.map((value) => ({ value, label: t(`deliveries.add.${value}`) }))}
        onChange={setSource}
      />
    </>
  );
  return (
    <div className={rows.sheetOfRows}>
      {bar}
      {chosen === 'known' ? (
        <KnownHomes head={head} offer={offer} customers={customers} orders={orders} />
      ) : (
        <NewHomes head={head} offer={offer} customers={everyone} orders={orders} />
      )}
    </div>
  );
}
