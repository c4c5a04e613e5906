// What a bubble and a row of the table have in common.
import { t } from '../../../i18n/translate';
import { CalendarDays, Clock } from 'lucide-react';
import { memo, type ComponentType, type CSSProperties, type FunctionComponent } from 'react';
import { isSameAnswer } from '../../../data/store/live/same-answer';
import { formatDay } from '../../../i18n/dates';
import { unlistedText } from '../../../i18n/fold-words';
import type { Attachment } from '../../../ledger/kinds/attachment';
import type { CustomerKind } from '../../../ledger/kinds/customer';
import type { RequestStatus } from '../../../ledger/people/request';
import { entryTags } from '../entry-tags';
import styles from './entry-history.module.css';
import type { AccountLine } from './folded-lines';

export interface LineProps {
  entry: AccountLine;
  kind: CustomerKind;
  /** Who made it, unless the owner did. */
  by: string;
  /** Of the reader's latest request about it. */
  asked?: RequestStatus;
  /** Set on the entry that was last saved here. */
  savedAt?: string;
  /** Its own, or its invoice's. */
  files?: Attachment[];
  Photos: ComponentType<{ files: Attachment[]; most: number }>;
  onOpen: (entry: AccountLine) => void;
}

export interface ViewProps {
  lines: AccountLine[];
  propsOf: (entry: AccountLine) => LineProps;
}

/** A reply from the server gives every shown entry afresh, and nearly all come back the same. */
export const memoLine = (Line: FunctionComponent<LineProps>) => memo(Line, isSameAnswer);

/** A month that is out of view is not laid out, and takes its height from this. */
export const heightOf = (lines: AccountLine[]) =>
  ({ containIntrinsicBlockSize: `auto ${3 + lines.length * 3.75}rem` }) satisfies CSSProperties;

export const WAITING_ICON = <Clock size={12} className={styles.clock} />;

export const marksOf = ({ entry, by }: LineProps) => [
  entry.waiting && t('entries.waiting'),
  entry.deleted && t('entries.deleted'),
  by,
];

export const dayOf = ({ fold, date }: AccountLine) => fold?.dates ?? formatDay(date);

export const tagsOf = ({ entry, kind }: LineProps) => (entry.fold ? [] : entryTags(entry, kind));

export const unlistedOf = ({ deleted, dueAfterPaise, unlistedPaise = 0 }: AccountLine) =>
  deleted || dueAfterPaise === null ? '' : unlistedText(unlistedPaise);

export const FOLD_ICON = <CalendarDays size={14} className={styles.clock} />;

/** Covers its line, whose text is in the elements that `describedBy` names. It glows for a moment after a save. */
export function openButton({ entry, savedAt, onOpen }: LineProps, describedBy: string) {
  return (
    <button
      type="button"
      className={styles.open}
      aria-label={t(entry.fold ? 'bills.fold.open' : 'entries.open')}
      aria-describedby={describedBy}
      onClick={() => onOpen(entry)}
    >
      {savedAt && <span key={savedAt} data-saved className={styles.glow} />}
    </button>
  );
}
