// The dashboard's rows.
import { Landmark } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { ChequeView } from '../../data/cheques/use-cheques';
import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import { fewNames } from '../../i18n/few-names';
import { heldOf, isDue, totalOf } from '../../ledger/cheques/standing';
import { ENTRY_TYPES } from '../../ledger/kinds/entry';
import { formatRupees } from '../../ledger/money/money';
import { ListRow, RowGroup } from '../../ui/lists/list-row';

/** From its date, a held cheque stays here until someone says what became of it. */
export function DueChequeRows({ cheques, today }: { cheques: ChequeView[]; today: string }) {
  const { t } = useTranslation();
  const { seeTotals } = useMay();
  return ENTRY_TYPES.map((type) => {
    const due = heldOf(cheques, type).filter((cheque) => isDue(cheque, today));
    const [first] = due;
    if (!first) return null;
    const names = [...new Set(due.map(({ name }) => name))];
    const whose = fewNames(names);
    return (
      <ListRow
        key={type}
        icon={Landmark}
        title={t(`cheques.toDo.${type}`, { count: due.length })}
        detail={seeTotals ? `${formatRupees(totalOf(due))} · ${whose}` : whose}
        to={due.length === 1 ? `/cheques/${first.id}` : '/cheques'}
      />
    );
  });
}

export function ChequesRow({ cheques }: { cheques: ChequeView[] }) {
  const { t } = useTranslation();
  if (!useProfile()?.usesCheques) return null;
  const number = cheques.filter(({ status }) => status === 'held').length;
  const detail = number > 0 ? t('cheques.heldCount', { number }) : t('cheques.noneHeld');
  return (
    <RowGroup>
      <ListRow icon={Landmark} title={t('cheques.title')} detail={detail} to="/cheques" />
    </RowGroup>
  );
}
