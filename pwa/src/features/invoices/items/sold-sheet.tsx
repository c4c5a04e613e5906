import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../../data/commands';
import { listSoldItems } from '../../../data/items/write-items';
import type { NewItem } from '../../../ledger/kinds/item';
import { formatRupees } from '../../../ledger/money/money';
import { dotted } from '../../../ledger/text';
import { Checkbox } from '../../../ui/controls/field';
import { Paged } from '../../../ui/lists/paged';
import { FormSheet } from '../../../ui/overlays/form-sheet';
import { showToast } from '../../../ui/overlays/toast';
import { useAttempt } from '../../../ui/use-attempt';

const AT_ONCE = 100;

/** Starts the list from what earlier bills have sold. A misspelt name or a one-off can be left out. */
export function SoldSheet({ sold, onClose }: { sold: NewItem[]; onClose: () => void }) {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const count = sold.filter(({ name }) => !leftOut.includes(name)).length;

  async function add() {
    const added = await commit(listSoldItems, leftOut);
    onClose();
    showToast({ text: t('items.added', { count: added }) });
  }

  return (
    <FormSheet
      title={t('items.sold.title')}
      attempt={attempt}
      button={{ label: t('items.addCount', { count }), disabled: count === 0 }}
      onSubmit={add}
      onClose={onClose}
    >
      <p className="muted">{t('items.sold.text')}</p>
      <div>
        <Paged size={AT_ONCE}>
          {sold.map(({ name, salePricePaise = 0 }) => (
            <Checkbox
              key={name}
              label={dotted([name, formatRupees(salePricePaise)])}
              checked={!leftOut.includes(name)}
              onChange={(wanted) => setLeftOut(wanted ? leftOut.filter((other) => other !== name) : [...leftOut, name])}
            />
          ))}
        </Paged>
      </div>
    </FormSheet>
  );
}
