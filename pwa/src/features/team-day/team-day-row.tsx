import { Users } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useHasStaff } from '../../data/held/use-authors';
import { useMay } from '../../data/held/use-may';
import { ListRow, RowGroup } from '../../ui/lists/list-row';

/** A shop of one person has none. */
export function TeamDayRow() {
  const { t } = useTranslation();
  const [title, hint] = useMay().seeTotals ? (['title', 'hint'] as const) : (['mine', 'mineHint'] as const);
  if (!useHasStaff()) return null;
  return (
    <RowGroup>
      <ListRow icon={Users} title={t(`team.${title}`)} detail={t(`team.${hint}`)} to="/team-day" />
    </RowGroup>
  );
}
