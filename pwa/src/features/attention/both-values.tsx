import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../data/attention/use-attention';
import { useNames } from '../../data/customers/use-names';
import { formatInstant } from '../../i18n/dates';
import { differing } from '../../ledger/kinds/edits';
import { valuesOf } from '../../ledger/kinds/history';
import type { Fields, Row } from '../../ledger/kinds/rows';
import { TwoValues } from '../../ui/controls/two-values';

function ownValues({ action, typed, seen }: AttentionItem, current: Row): Fields {
  if (action === 'delete') return { ...differing(current, seen ?? {}), deleted: true };
  return { ...typed, ...(current.deleted && { deleted: false }) };
}

/** What the book holds beside what this device wanted. For a deletion, that is the entry as its owner saw it. */
export function BothValues({ item, current }: { item: AttentionItem; current: Row }) {
  const { t } = useTranslation();
  const own = ownValues(item, current);
  const held = valuesOf(current, own);
  const names = useNames([...Object.values(own), ...Object.values(held)]);
  const theirs = current.history?.findLast(({ old = {} }) => Object.keys(own).some((field) => field in old));
  return (
    <>
      <TwoValues
        names={names}
        sides={[
          { title: t('attention.inBook'), detail: theirs && formatInstant(theirs.at), values: held },
          { title: t(item.from ? 'attention.newer' : 'attention.yours'), detail: formatInstant(item.at), values: own },
        ]}
      />
      {item.reason && (
        <p>
          <span className="muted">{t('words.reason')}:</span> {item.reason}
        </p>
      )}
    </>
  );
}
