import { Funnel } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { dotted } from '../../ledger/text';
import { Button } from './button';
import { Notice } from '../display/notice';

/** Says why a list is shorter than the book, so that a forgotten filter never looks like lost entries. */
export function ActiveFilters({ names, onReset }: { names: string[]; onReset: () => void }) {
  const { t } = useTranslation();
  if (names.length === 0) return null;
  const reset = (
    <Button variant="quiet" onClick={onReset}>
      {t('lists.showAll')}
    </Button>
  );
  return (
    <Notice icon={Funnel} action={reset}>
      {dotted(names)}
    </Notice>
  );
}
