import { Landmark, Plus } from 'lucide-react';
import { useMemo, useState, type ComponentType } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { useCheques, type ChequeView } from '../../data/cheques/use-cheques';
import { editProfile } from '../../data/commands';
import { useCustomer } from '../../data/customers/use-customers';
import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import { formatShortDate } from '../../i18n/dates';
import { heldOf, isDue, isStale, presentOn, totalOf } from '../../ledger/cheques/standing';
import { latinDigits } from '../../ledger/digits';
import { ENTRY_TYPES } from '../../ledger/kinds/entry';
import { textFinder } from '../../ledger/search/search';
import { compareText, dotted, trim } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { ToggleChip } from '../../ui/controls/chip';
import { SearchBox } from '../../ui/controls/search-box';
import { Figure } from '../../ui/display/figure';
import { Notice } from '../../ui/display/notice';
import { BookRow } from '../../ui/lists/book-row';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { VirtualList, type ListPlace } from '../../ui/lists/virtual-list';
import { orToast } from '../../ui/overlays/or-toast';
import { ToastDock } from '../../ui/overlays/toast';
import { PageBar } from '../../ui/page-bar';
import { useToday } from '../../ui/use-today';
import { ChequeForm } from './cheque-form';
import styles from './cheques.module.css';

const SHOWN = ['held', 'bounced', 'cleared', 'all'] as const;
type Shown = (typeof SHOWN)[number];

/** Outlives the page, so that Back finds the list as it was left. */
const kept = { place: {} as ListPlace };

const dayOf = (cheque: ChequeView) => (cheque.status === 'held' ? presentOn(cheque) : cheque.statusDate || cheque.date);

/** The held ones come in the order that they fall due, and the others latest first. */
function arrange(cheques: ChequeView[], shown: Shown, query: string): ChequeView[] {
  const [digits, finds] = [latinDigits(trim(query)), textFinder(query)];
  const matches = ({ name, bank, number }: ChequeView) =>
    !digits || number.includes(digits) || finds(name) || finds(bank);
  const listed = cheques.filter((cheque) => (shown === 'all' || cheque.status === shown) && matches(cheque));
  listed.sort((a, b) => compareText(dayOf(a), dayOf(b)));
  return shown === 'held' ? listed : listed.reverse();
}

function Row({ cheque, today }: { cheque: ChequeView; today: string }) {
  const { t } = useTranslation();
  const { id, name, type, status, number, amountPaise } = cheque;
  const urgent = isStale(cheque, today) ? t('cheques.expired') : isDue(cheque, today) && t('cheques.due');
  const tone = status === 'cleared' ? (type === 'income' ? 'received' : 'given') : undefined;
  return (
    <div className={status === 'cancelled' || status === 'bounced' ? styles.void : undefined}>
      <BookRow
        name={name}
        to={`/cheques/${id}`}
        figure={<Figure size="row" label={t(`cheques.types.${type}`)} paise={amountPaise} tone={tone} />}
      >
        <span>
          {urgent ? <b>{urgent}</b> : t(`cheques.statuses.${status}`)} · {formatShortDate(dayOf(cheque))}
          {number && ` · ${number}`}
        </span>
      </BookRow>
    </div>
  );
}

type Picker = ComponentType<{ title: string; onPick: (customerId: string) => void; onClose: () => void }>;

export function ChequesPage({ Picker }: { Picker: Picker }) {
  const { t } = useTranslation();
  const may = useMay();
  const shop = useProfile();
  const today = useToday();
  const [params, setParams] = useSearchParams();
  const only = useCustomer(params.get('customer') ?? '');
  const shown = SHOWN.find((name) => name === params.get('status')) ?? 'held';
  const [query, setQuery] = useState('');
  /** Whose cheque is being added; empty while they are being chosen. */
  const [adding, setAdding] = useState<string>();
  const account = useCustomer(adding ?? '');
  const all = useCheques();
  const cheques = useMemo(() => all?.filter(({ accountId }) => !only || accountId === only.id), [all, only]);
  const rows = useMemo(() => arrange(cheques ?? [], shown, query), [cheques, shown, query]);
  const close = () => setAdding(undefined);

  const bar = <PageBar title={dotted([t('cheques.title'), only?.name])} back="/dashboard" />;
  if (!cheques || !shop || only === undefined) {
    return (
      <>
        {bar}
        <Loading />
      </>
    );
  }

  const turnOn = () => orToast(() => editProfile(shop, { usesCheques: true }));
  const header = (
    <div className={styles.header}>
      {!shop.usesCheques && (
        <Notice
          action={
            may.manage && (
              <Button variant="quiet" onClick={turnOn}>
                {t('cheques.turnOn')}
              </Button>
            )
          }
        >
          {t('cheques.off')}
        </Notice>
      )}
      {may.seeTotals && cheques.length > 0 && (
        <div className={`card ${styles.totals}`}>
          {ENTRY_TYPES.map((type) => (
            <Figure key={type} label={t(`cheques.totals.${type}`)} paise={totalOf(heldOf(cheques, type))} />
          ))}
        </div>
      )}
      <SearchBox placeholder={t('cheques.searchHint')} value={query} onChange={setQuery} />
      <div role="group" aria-label={t('cheques.status')} className="cluster">
        {SHOWN.map((status) => (
          <ToggleChip
            key={status}
            on={status === shown}
            onClick={() => setParams({ ...Object.fromEntries(params), status }, { replace: true })}
          >
            {t(status === 'all' ? 'cheques.all' : `cheques.statuses.${status}`)}
          </ToggleChip>
        ))}
      </div>
    </div>
  );

  return (
    <div className={styles.list}>
      {bar}
      <VirtualList
        label={t('cheques.title')}
        header={header}
        items={rows}
        row={(cheque) => <Row cheque={cheque} today={today} />}
        place={kept.place}
        topic={`${only?.id} ${shown} ${query}`}
      >
        {rows.length === 0 && (
          <EmptyState
            icon={Landmark}
            title={t('cheques.none')}
            text={t(cheques.length > 0 ? 'lists.noMatchHint' : 'cheques.noneHint')}
          />
        )}
      </VirtualList>
      <ToastDock />
      {may.write && (
        <div className={styles.footer}>
          <Button variant="primary" icon={Plus} onClick={() => setAdding(only?.id ?? '')}>
            {t('cheques.add')}
          </Button>
        </div>
      )}
      {adding === '' && <Picker title={t('cheques.whose')} onPick={setAdding} onClose={close} />}
      {account && <ChequeForm account={account} onClose={close} />}
    </div>
  );
}
