import { t } from 'i18next';
import { Link } from 'react-router-dom';
import { useItemName } from '../../data/items/use-items';
import { isOfAccount, timeOf, type Activity, type ActivityEvent, type AccountEvent } from '../../data/logs/activity';
import { billWords } from '../../i18n/bill-words';
import { chequeText } from '../../i18n/cheque-words';
import { formatDay, formatInstant, formatTime } from '../../i18n/dates';
import { english } from '../../i18n/english';
import { errorText } from '../../i18n/error-text';
import { entryName, namedAmount } from '../../i18n/money-words';
import { markText, orderChangeText, orderText } from '../../i18n/order-words';
import { remarkText } from '../../i18n/remark-words';
import { wishText } from '../../i18n/request-words';
import { savedReportText } from '../../i18n/saved-report-text';
import { readContact } from '../../ledger/collect/contact';
import { localDate } from '../../ledger/dates';
import { saysMode } from '../../ledger/entries/figures';
import { isCreditNoteNumber } from '../../ledger/invoices/number';
import type { Entry } from '../../ledger/kinds/entry';
import type { OrderChange } from '../../ledger/kinds/order-change';
import type { StandingOrder } from '../../ledger/kinds/standing-order';
import { groupBy } from '../../ledger/maps';
import { formatRupees } from '../../ledger/money/money';
import { isBillKind } from '../../ledger/purchases/purchase';
import { dotted } from '../../ledger/text';
import { classNames } from '../../ui/class-names';
import { FieldChange, MergeChange } from './field-change';
import { fileDeed } from './file-deed';
import styles from './logs.module.css';
import { refusalKey } from './refusal-key';

type Group = 'kinds' | 'actions' | 'sources';

/** A word from a newer server is shown as it came. */
export function wordFor(group: Group, key: string): string {
  return Object.hasOwn(english.activity[group], key) ? t(`activity.${group}.${key}` as 'activity.kinds.entry') : key;
}

/** A change that waited offline for longer than this also says when it was typed. */
const LATE_MS = 10 * 60_000;

/** Of a new row, these are in the headline or are the same for nearly all. */
const TOLD_AT_BIRTH = new Set(['type', 'amountPaise', 'customerId', 'name', 'kind', 'category', 'language']);

function Headline(event: ActivityEvent) {
  const { kind, action, refusal, before, after, entry, report, attachment, remark, customer, held } = event;
  const invoice = event.invoice ?? event.purchase;
  const counted = useItemName(event.stockCount?.itemId);
  if (kind === 'shop') return t('activity.opened');
  const kindName = event.cheque ? chequeText(event.cheque) : wordFor('kinds', kind);
  const ofKind = dotted([kindName, event.item?.name ?? counted]);
  const record = report ? savedReportText({ ...report, date: report.date ?? '' }) : ofKind;
  const isSkip = kind === 'entry' && after?.deleted === true && (action === 'add' || action === 'edit');
  const what = remark ? remarkText(remark) : entry ? namedAmount(entryName(entry.meaning), entry.amountPaise) : record;
  const document =
    invoice &&
    billWords(
      t,
      event.purchase ? 'purchase' : 'invoice',
    )(invoice.isCreditNote ? 'invoices.credit.title' : 'invoices.invoice');
  const subject = invoice
    ? `${[document, invoice.number].filter(Boolean).join(' ')}, ${formatRupees(invoice.payablePaise)}`
    : what;
  const contact = action === 'edit' && !refusal && readContact(after?.lastContact);
  if (customer && after?.mergedInto !== undefined && before !== null) {
    return (
      <Link to={`/customers/${customer.id}`}>
        <MergeChange name={customer.name} before={before.mergedInto} after={after.mergedInto} />
      </Link>
    );
  }
  const link = customer && <Link to={`/customers/${customer.id}`}>{customer.name}</Link>;
  if (held) {
    const wish = wishText({
      kind,
      // A delivery that met another would change it.
      action: kind === 'entry' && entry && held.action === 'add' && !held.fields.type ? 'edit' : held.action,
      isCreditNote:
        invoice?.isCreditNote ??
        (held.fields.isReturn === true || (kind === 'invoice' && isCreditNoteNumber(String(held.fields.number ?? '')))),
      isMerge: Boolean(held.fields.mergedInto),
    });
    const stage = action === 'accept' || action === 'decline' ? action : held.cause;
    const named = (entry || invoice || report || remark || event.item || event.cheque) && subject;
    return (
      <>
        {dotted([t(`activity.held.${stage}`, { name: held.by, wish }), named])}
        {link && ' · '}
        {link}
      </>
    );
  }
  const isPlain = remark && !refusal && action !== 'merge';
  const said = isPlain && (after?.answer ? t('remarks.answered', { what }) : what);
  const deed = refusal ? t(refusalKey(event)) : wordFor('actions', action);
  const isRemoval = action === 'delete' || after?.deleted === true;
  const onFile = attachment && [(refusal || action === 'merge') && deed, fileDeed(attachment.contentType, isRemoval)];
  const undone =
    isSkip &&
    entry &&
    `${t(after.quantityMilli === '' ? 'orders.takenBack' : 'orders.skipped')}: ${formatDay(entry.date)}`;
  const told = onFile ? `${onFile.filter(Boolean).join(': ')} · ${subject}` : undone || `${deed}: ${subject}`;
  return (
    <>
      {contact ? t(`logs.opened.${contact.way}`) : said || told}
      {link && ' · '}
      {link}
    </>
  );
}

/** What a held change would set. A new row that the book lacks is in no headline, so all that it has is told here. */
function HeldChanges({ held, entry, customer }: ActivityEvent) {
  const isUntold = held?.action === 'add' && !entry && !customer;
  return Object.entries(held?.fields ?? {})
    .filter(([, value]) => held?.action === 'edit' || (isUntold && value))
    .map(([field, value]) => <FieldChange key={field} field={field} after={value} />);
}

function Changes({ kind, action, before, after, entry, attachment }: ActivityEvent) {
  if (kind === 'attachment') return attachment?.name && <p>{attachment.name}</p>;
  if (isBillKind(kind)) return action === 'merge' && after?.cancelled && <p>{t('invoices.status.cancelled')}</p>;
  if ((kind === 'report' || kind === 'remark') && before === null) return after?.note && <p>{after.note}</p>;
  if (kind === 'orderChange' && action === 'add' && after)
    return <p>{orderChangeText(after as unknown as OrderChange)}</p>;
  if (kind === 'standingOrder' && action === 'add' && after)
    return <p>{orderText(after as unknown as StandingOrder)}</p>;
  if (kind === 'entry' && after?.deleted === true && (action === 'add' || action === 'edit')) return null;
  if (after?.standingOrderId && entry && action === 'add')
    return <p>{dotted([String(after.note ?? ''), markText(after as unknown as Entry), formatDay(entry.date)])}</p>;
  if (kind === 'remark' && after?.answer) return <p>{after.answer}</p>;
  return Object.entries(after ?? {}).map(([field, value]) => {
    if (field === 'profileImage') return <p key={field}>{t('activity.photo')}</p>;
    if (field === 'archived' || field === 'deleted') {
      const inHeadline = action === 'delete' || action === 'restore' || action === 'unimport';
      return !inHeadline && <p key={field}>{t(`activity.flags.${field}.${value === true}`)}</p>;
    }
    if (before === null && TOLD_AT_BIRTH.has(field)) return null;
    if (before === null && field === 'mode' && value === 'credit' && entry)
      return saysMode(entry.meaning) && <p key={field}>{`${t('words.mode')}: ${t('words.modes.credit')}`}</p>;
    return <FieldChange key={field} field={field} before={before?.[field]} after={value} />;
  });
}

function Line(event: ActivityEvent) {
  const { actor, device, source, typedAt, arrivedAt, reason, refusal } = event;
  const late = source === 'app' && Math.abs(Date.parse(arrivedAt) - Date.parse(typedAt)) > LATE_MS;
  const origin = [
    formatTime(arrivedAt),
    actor,
    device,
    source !== 'app' && wordFor('sources', source),
    late && t('activity.typed', { when: formatInstant(typedAt) }),
  ];
  return (
    <li>
      <p className={styles.headline}>
        <Headline {...event} />
      </p>
      {event.held ? <HeldChanges {...event} /> : <Changes {...event} />}
      {event.alike && <p>{t('orders.alike', { count: event.alike })}</p>}
      {(reason || (refusal && !event.held)) && event.action !== 'unimport' && (
        <p>
          {t('words.reason')}: {reason || errorText(refusal)}
        </p>
      )}
      <p className="muted">{dotted(origin)}</p>
    </li>
  );
}

function AccountLine({ action, at, device, target }: AccountEvent) {
  const known = Object.hasOwn(english.activity.account, action);
  const deed = known ? t(`activity.account.${action}` as 'activity.account.signIn') : action;
  return (
    <li>
      <p className={styles.headline}>{target ? `${deed}: ${target}` : deed}</p>
      <p className="muted">{dotted([formatTime(at), device])}</p>
    </li>
  );
}

export function ActivityLines({ events }: { events: Activity[] }) {
  const days = groupBy(events, (event) => localDate(new Date(timeOf(event))));
  return [...days].map(([day, ofDay]) => (
    <section key={day} className={styles.day}>
      <h2 className="section-title">{formatDay(day)}</h2>
      <ol className={classNames('card', styles.lines)}>
        {ofDay.map((event) =>
          isOfAccount(event) ? <AccountLine key={event.id} {...event} /> : <Line key={event.version} {...event} />,
        )}
      </ol>
    </section>
  ));
}
