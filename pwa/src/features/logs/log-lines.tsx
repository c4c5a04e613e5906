import { t } from 'i18next';
import { Link } from 'react-router-dom';
import type { AlertAttempt } from '../../data/alerts';
import { useOwnName } from '../../data/customers/use-customers';
import { formatDay, formatInstant } from '../../i18n/dates';
import { english } from '../../i18n/english';
import { entryName, namedAmount } from '../../i18n/money-words';
import { readContact } from '../../ledger/collect/contact';
import type { LogLine } from '../../ledger/logs/logs';
import { dotted, endRightToLeft } from '../../ledger/text';
import { FieldChange, MergeChange } from './field-change';
import { fileDeed } from './file-deed';
import styles from './logs.module.css';
import { RemarkLine, type RemarkEvent } from './remark-lines';

function Headline({ op, entry, name = '', changes, file }: LogLine) {
  const changeOf = (wanted: string) => (op === 'lost' ? undefined : changes.find(({ field }) => field === wanted));
  const contact = readContact(changeOf('lastContact')?.after);
  if (contact) return t(`logs.opened.${contact.way}`);
  const merge = changeOf('mergedInto');
  if (merge) return <MergeChange name={name} {...merge} />;
  const what = entry ? namedAmount(entryName(entry.meaning), entry.amountPaise) : name;
  if (file) return `${fileDeed(file.contentType, op === 'delete')} · ${what}`;
  if (op === 'skip' || op === 'unmark') return t(op === 'skip' ? 'orders.skipped' : 'orders.takenBack');
  if (op === 'repeat' || op === 'withdraw') return t(op === 'repeat' ? 'orders.repeated' : 'orders.withdrawn');
  if (op === 'deliver') return t('logs.ops.add', { what });
  return t(`logs.ops.${op}`, { what });
}

function reasonOf({ cause, why }: LogLine): string {
  if (!cause) return why;
  return cause === 'import-undone' ? t('importing.undone') : t(`cheques.causes.${cause}`, { defaultValue: why });
}

const isWorded = (reason: string): reason is keyof typeof english.alerts.reasons => reason in english.alerts.reasons;

function AlertLine({ at, channel, about, outcome, reason, recipient, message, smsParts }: AlertAttempt) {
  const parts = outcome === 'sent' && smsParts > 0 && t('alerts.parts', { count: smsParts });
  return (
    <li>
      <p className={styles.headline}>
        {t(`alerts.about.${about}`, { channel: t(`alerts.by.${channel}`) })}: {t(`alerts.outcomes.${outcome}`)}
      </p>
      {reason && <p>{isWorded(reason) ? t(`alerts.reasons.${reason}`) : t('alerts.providerSaid', { reason })}</p>}
      {message && <q>{message}</q>}
      <p className="muted">{dotted([formatInstant(at), recipient, parts])}</p>
    </li>
  );
}

/** Which account a line is of, and the entry's own date. */
function Whose({ entry, rowId }: LogLine) {
  const customerId = entry ? entry.customerId : rowId;
  const name = useOwnName(customerId);
  return (
    <p>
      {name && <Link to={`/customers/${customerId}`}>{endRightToLeft(name)}</Link>}
      {name && entry && ' · '}
      {entry && dotted([formatDay(entry.date), entry.note])}
    </p>
  );
}

/** Who did what and when, with the values before and after. `ofMany` is for lines of several accounts. */
export function LogLines({ lines, ofMany }: { lines: (LogLine | AlertAttempt | RemarkEvent)[]; ofMany?: boolean }) {
  return (
    // Focusable, so that a keyboard can scroll a long log.
    <ol aria-label={t('logs.title')} tabIndex={0} className={styles.lines}>
      {lines.map((line) =>
        'channel' in line ? (
          <AlertLine key={line.id} {...line} />
        ) : 'said' in line ? (
          <RemarkLine key={line.id} {...line} />
        ) : (
          <li key={`${line.rowId} ${line.id} ${line.op}`}>
            <p className={styles.headline}>
              <Headline {...line} />
            </p>
            {ofMany && <Whose {...line} />}
            {line.file?.name && <p>{line.file.name}</p>}
            {line.subject === 'entry' && line.op === 'add' && line.entry?.takenBy && (
              <p>{t('attachments.takenBy.named', { name: line.entry.takenBy })}</p>
            )}
            {line.changes.map((change) => (
              <FieldChange key={change.field} {...change} />
            ))}
            {line.why && (
              <p>
                {t('words.reason')}: {reasonOf(line)}
              </p>
            )}
            <p className="muted">{dotted([formatInstant(line.at), line.by, line.waiting && t('entries.waiting')])}</p>
          </li>
        ),
      )}
    </ol>
  );
}
