import { BookOpen } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { CustomerBill } from '../../data/bills/read-bills';
import { takeBack, takeStep } from '../../data/collect/send-queues';
import { commit } from '../../data/commands';
import { useLanguageOf } from '../../data/customers/use-customer-language';
import { useProfile } from '../../data/profile/use-profile';
import { formatMonth } from '../../i18n/dates';
import { billQueueName } from '../../ledger/bills/progress';
import type { Step } from '../../ledger/collect/send-queue';
import { ButtonLink } from '../../ui/controls/button';
import { PdfButtons } from '../../ui/sharing/pdf-buttons';
import { SendMessage } from '../../ui/sharing/send-message';
import { MissingLanguage } from '../../ui/display/missing-language';
import { Loading } from '../../ui/lists/loading';
import { orToast } from '../../ui/overlays/or-toast';
import { QueueSheet } from '../../ui/overlays/queue-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import { useBillMessage, type SharedStyle } from './use-bill-message';

type Props = { billStyle: SharedStyle; onClose: () => void };

function step({ id, month, chargedPaise }: CustomerBill, way: Step['way']) {
  void orToast(() => commit(takeStep, billQueueName(month), { id, way, paise: chargedPaise }));
}

type QueueProps = Props & { month: string; left: CustomerBill[]; steps: Step[] };

export function BillQueue({ month, left, steps, billStyle, onClose }: QueueProps) {
  const { t } = useTranslation();
  const [next] = left;
  const text = useBillMessage(next, billStyle);
  const language = useLanguageOf(next?.customer);
  return (
    <QueueSheet
      title={t('bills.told.title', { month: formatMonth(month) })}
      next={next && { name: next.customer.name, phone: next.customer.phone, paise: next.toPayPaise, language, text }}
      steps={steps}
      left={left.length}
      onStep={(way) => next && step(next, way)}
      onTakeBack={(taken) => void orToast(() => commit(takeBack, billQueueName(month), taken))}
      onClose={onClose}
    />
  );
}

/** One bill out of its turn, which can be reworded. */
export function OneBill({ bill, billStyle, onClose }: Props & { bill: CustomerBill }) {
  const { t } = useTranslation();
  const text = useBillMessage(bill, billStyle);
  const language = useLanguageOf(bill.customer);
  return (
    <Sheet title={bill.customer.name} onClose={onClose}>
      {text === undefined ? (
        <MissingLanguage language={language} otherwise={<Loading />} />
      ) : (
        // A rewording would keep figures that have since changed.
        <SendMessage key={text} phone={bill.customer.phone} suggested={text} onOpen={(way) => step(bill, way)} />
      )}
      <ButtonLink variant="quiet" icon={BookOpen} to={`/customers/${bill.id}`}>
        {t('round.account')}
      </ButtonLink>
    </Sheet>
  );
}

export function AllBillsPdf({ month, bills, billStyle, onClose }: Props & { month: string; bills: CustomerBill[] }) {
  const { t } = useTranslation();
  const shop = useProfile();
  const order = shop && { ...billStyle, shop, month, bills };
  const footer = order && (
    <PdfButtons from={order} make={async () => await (await import('../../pdf/bills')).billsPdf(order)} />
  );
  return (
    <Sheet title={t('bills.pdf.title')} footer={footer} onClose={onClose}>
      <p>{t('bills.pdf.text')}</p>
    </Sheet>
  );
}
