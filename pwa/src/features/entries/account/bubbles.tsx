import { t } from '../../../i18n/translate';
import { formatMonth } from '../../../i18n/dates';
import { balanceText, directionOf, entryName } from '../../../i18n/money-words';
import { byMonth } from '../../../ledger/entries/account-table';
import { isApart } from '../../../ledger/entries/figures';
import { formatRupees } from '../../../ledger/money/money';
import { dotted } from '../../../ledger/text';
import { classNames } from '../../../ui/class-names';
import { RequestTag } from '../../../ui/display/request-notice';
import styles from './bubbles.module.css';
import {
  dayOf,
  FOLD_ICON,
  heightOf,
  marksOf,
  openButton,
  memoLine,
  tagsOf,
  unlistedOf,
  WAITING_ICON,
  type ViewProps,
} from './line';

const Bubble = memoLine(function Bubble(props) {
  const { entry, kind, asked, files, Photos } = props;
  const balance = !entry.deleted && entry.dueAfterPaise !== null && balanceText('running', entry.dueAfterPaise, kind);
  const unlisted = unlistedOf(entry);
  const id = `entry-${entry.id}`;
  return (
    <div
      role="listitem"
      className={classNames(
        styles.bubble,
        styles[directionOf(entry.type)],
        isApart(entry.meaning) && styles.apart,
        entry.deleted && styles.deleted,
      )}
    >
      <p id={id} className={styles.top}>
        <span className={styles.day}>{dayOf(entry)}</span>{' '}
        <span>{dotted([entryName(entry.meaning), ...tagsOf(props)])}</span>
        <span className={styles.amount}>{formatRupees(entry.amountPaise)}</span>
      </p>
      <p id={`${id}-rest`} className={styles.rest}>
        {(entry.note || entry.working) && (
          <span className={styles.note}>
            {entry.fold && FOLD_ICON}
            {dotted([entry.note, entry.working])}
          </span>
        )}
        <span className={styles.footing}>
          {entry.waiting && WAITING_ICON}
          {dotted([...marksOf(props), balance])}
        </span>
      </p>
      {unlisted && <p className={styles.footing}>{unlisted}</p>}
      {asked && <RequestTag status={asked} />}
      {openButton(props, `${id} ${id}-rest`)}
      {files && <Photos files={files} most={3} />}
    </div>
  );
});

/** An account as a conversation: what was received on the left, and what was given on the right. */
export function Bubbles({ lines, propsOf }: ViewProps) {
  return (
    <div role="list" aria-label={t('entries.list')} className={styles.bubbles}>
      {byMonth(lines).map(([month, ofMonth]) => (
        <div key={month} className={styles.month} style={heightOf(ofMonth)}>
          {ofMonth.map((entry) => (
            <Bubble key={entry.id} {...propsOf(entry)} />
          ))}
          {/* Each bubble says its own date. */}
          <p aria-hidden className={styles.divider}>
            {formatMonth(month)}
          </p>
        </div>
      ))}
    </div>
  );
}
