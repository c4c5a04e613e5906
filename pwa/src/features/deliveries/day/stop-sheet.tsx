import { BookOpen, Repeat } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useOrders } from '../../../data/deliveries/use-deliveries';
import { useMay } from '../../../data/held/use-may';
import { formatDay } from '../../../i18n/dates';
import { rateText } from '../../../i18n/delivery-words';
import { amountOf } from '../../../ledger/deliveries/schedule';
import { formatRupees } from '../../../ledger/money/money';
import { formatQuantity, parseQuantity } from '../../../ledger/money/quantity';
import { dotted } from '../../../ledger/text';
import { Button } from '../../../ui/controls/button';
import { SaveError } from '../../../ui/controls/save-error';
import { ListRow, RowGroup } from '../../../ui/lists/list-row';
import { SheetRow } from '../../../ui/lists/sheet-row';
import { orHeld } from '../../../ui/overlays/or-toast';
import { Sheet } from '../../../ui/overlays/sheet';
import { useAttempt } from '../../../ui/use-attempt';
import { HomeSheet } from '../orders/home-sheet';
import { readQuantity } from '../orders/order-draft';
import { PauseRows } from '../orders/pauses';
import { QuantityField } from '../orders/quantity-field';
import type { Line } from './lines';
import { markOne } from './marking';

interface Props {
  /** As it was when the sheet opened, so that a mark made elsewhere since is not replaced unseen. */
  line: Line;
  canMark: boolean;
  /** Keeps a quantity for a day that has not come. */
  onKeep: (quantityMilli: number) => void;
  onClose: () => void;
}

export function StopSheet({ line, canMark, onKeep, onClose }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const { stop } = line;
  const { order, date, usual, mark, pause } = stop;
  const ofHome = useOrders()?.filter(({ home }) => home.id === order.home.id);

  const [quantity, setQuantity] = useState(formatQuantity(line.quantityMilli || usual.quantityMilli));
  const attempt = useAttempt(undefined, ['quantityMilli']);
  const ratePaise = mark?.quantityMilli ? mark.ratePaise : usual.ratePaise;
  const typedMilli = parseQuantity(quantity);
  const amountPaise =
    typedMilli && typedMilli === mark?.quantityMilli ? mark.amountPaise : typedMilli && amountOf(typedMilli, ratePaise);
  const canChange = canMark || (may.write && !pause && !mark);

  async function save(quantityMilli: number) {
    if (canMark) await orHeld(markOne(stop, quantityMilli));
    else onKeep(quantityMilli);
    onClose();
  }

  const footer = canChange && (
    <>
      {(stop.isDue || mark) && <Button onClick={() => attempt.run(() => save(0))}>{t('deliveries.day.skip')}</Button>}
      <Button type="submit" variant="primary" busy={attempt.busy}>
        {t(canMark && !mark?.quantityMilli ? 'deliveries.day.give' : 'words.save')}
      </Button>
    </>
  );
  return (
    <Sheet
      title={order.home.name}
      footer={footer}
      unsaved={false}
      onSubmit={() => attempt.run(() => save(typedMilli === 0 ? 0 : readQuantity(quantity)))}
      onClose={onClose}
    >
      {ofHome && (
        <RowGroup>
          {may.write && <PauseRows orders={ofHome} date={date} onDone={onClose} />}
          <SheetRow icon={Repeat} title={t('deliveries.order.title')}>
            {() => <HomeSheet home={order.home} onClose={onClose} />}
          </SheetRow>
          <ListRow icon={BookOpen} title={t('deliveries.homes.account')} to={`/customers/${order.home.id}`} />
        </RowGroup>
      )}
      {canChange && (
        <QuantityField
          label={dotted([order.name, formatDay(date)])}
          hint={dotted([rateText(ratePaise, order.unit), amountPaise && formatRupees(amountPaise)])}
          error={attempt.errorOf('quantityMilli')}
          unit={order.unit}
          usualMilli={usual.quantityMilli}
          value={quantity}
          onChange={setQuantity}
        />
      )}
      <SaveError error={attempt.failure}>{attempt.error}</SaveError>
    </Sheet>
  );
}
