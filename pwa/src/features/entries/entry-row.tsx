import { Paperclip } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import type { EntryView } from '../../data/entries/use-entries';
import { useStaffName } from '../../data/held/use-authors';
import { useRequestTags } from '../../data/held/use-requests';
import { formatDay } from '../../i18n/dates';
import { entryName } from '../../i18n/money-words';
import { saysMode, sideOf } from '../../ledger/entries/figures';
import type { Entry } from '../../ledger/kinds/entry';
import { writtenBy } from '../../ledger/purchases/purchase';
import { dotted } from '../../ledger/text';
import { BookRow } from '../../ui/lists/book-row';
import { Figure } from '../../ui/display/figure';
import { categoryTag } from './entry-tags';
import styles from './ledger.module.css';

type Props = { entry: EntryView; hasFiles?: boolean; onOpen: (entry: Entry) => void };

export const EntryRow = memo(function EntryRow({ entry, hasFiles, onOpen }: Props) {
  const { t } = useTranslation();
  const staffName = useStaffName();
  const asked = useRequestTags().get(writtenBy(entry) ?? entry.id);
  const name = entryName(entry.meaning);
  const side = entry.deleted ? undefined : (sideOf(entry.meaning) ?? undefined);
  const who = entry.customerName || (entry.invoiceId && t('invoices.walkIn'));
  // The shop's own entries are with nobody, and go by their note, their category or what they are.
  const named = who || entry.note;
  const details = [
    formatDay(entry.date),
    saysMode(entry.meaning) && t(`words.modes.${entry.mode}`),
    named && categoryTag(entry),
    staffName(entry),
    asked && t(`held.tags.${asked}`),
    entry.waiting && t('entries.waiting'),
  ];
  const label = entry.deleted ? `${name} · ${t('entries.deleted')}` : name;
  const figure = <Figure size="row" label={label} paise={entry.amountPaise} tone={side} />;
  return (
    <BookRow
      name={named || categoryTag(entry) || t(`meanings.${entry.meaning}`)}
      figure={figure}
      onClick={() => onOpen(entry)}
    >
      <span>
        {hasFiles && <Paperclip role="img" aria-label={t('attachments.has')} size={13} className={styles.clip} />}
        {dotted(details)}
      </span>{' '}
      {who && <span className="truncate">{entry.note}</span>}
    </BookRow>
  );
});
