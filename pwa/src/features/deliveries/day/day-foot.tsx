import { CircleCheckBig } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useMay } from '../../../data/held/use-may';
import { formatRupees } from '../../../ledger/money/money';
import { Button } from '../../../ui/controls/button';
import { SaveError } from '../../../ui/controls/save-error';
import { confirmSave } from '../../../ui/overlays/confirm-save';
import { orHeld } from '../../../ui/overlays/or-toast';
import { useAttempt } from '../../../ui/use-attempt';
import rows from '../rows.module.css';
import styles from './day.module.css';
import { homeCountOf, totalPaise, type Line } from './lines';
import { markMany } from './marking';

type Props = { date: string; today: string; lines: Line[]; onToday: () => void };

export function DayFoot({ date, today, lines, onToday }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const attempt = useAttempt();
  const open = lines.filter(({ isOpen }) => isOpen);
  const hasMarks = lines.some(({ stop }) => stop.mark);
  const withTotal = (text: string, of: Line[]) =>
    may.seeTotals && totalPaise(of) > 0 ? `${text} · ${formatRupees(totalPaise(of))}` : text;

  async function deliverAll() {
    if (await confirmSave({ dates: [{ date, use: 'happened' }] })) await orHeld(markMany(open));
  }

  if (open.length > 0 && may.write && date <= today) {
    const goods = hasMarks ? 'deliverRest' : 'deliverAll';
    const job = homeCountOf(open) > 0 ? goods : totalPaise(open) > 0 ? 'chargeAll' : 'skipAll';
    return (
      <div className={rows.footer}>
        <SaveError error={attempt.failure}>{attempt.error}</SaveError>
        <Button variant="primary" block busy={attempt.busy} onClick={() => attempt.run(deliverAll)}>
          {withTotal(t(`deliveries.day.${job}`), open)}
        </Button>
      </div>
    );
  }
  const isDone = open.length === 0 && hasMarks;
  if (!isDone && date === today) return null;
  return (
    <div className={rows.footer}>
      {isDone && (
        <p className={styles.done}>
          <CircleCheckBig size={20} />
          {withTotal(t('deliveries.day.marked'), lines)}
        </p>
      )}
      {date !== today && <Button onClick={onToday}>{t('deliveries.day.toToday')}</Button>}
    </div>
  );
}
