import { DoorOpen, Trash2, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { deleteAccount, deleteShop, leaveShop } from '../../data/account/delete-account';
import { signedInUser, type User } from '../../data/account/session';
import { useShops } from '../../data/account/shops';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { showLoginName } from '../../ledger/people/login-name';
import { RowGroup } from '../../ui/lists/list-row';
import { SheetRow } from '../../ui/lists/sheet-row';
import { Question } from '../../ui/overlays/question';
import { Erasure } from './erasure';

/** `backup` is the row that makes one of the open shop. */
type Props = { user: User; backup: ReactNode };
type SheetProps = Props & { onClose: () => void };

const ownedBy = ({ shops }: User) => shops.filter(({ role }) => role === 'owner');
const namesOf = (shops: { name: string }[]) => shops.map(({ name }) => `“${name}”`).join(', ');

/** Leaving a shop, deleting one, and deleting the login. An owner's only shop goes only with the login. */
export function LeavingRows(props: Props) {
  const { t } = useTranslation();
  const { role, businessName: shop, shops } = props.user;
  const owned = namesOf(ownedBy(props.user));
  return (
    <RowGroup>
      {role !== 'owner' && (
        <SheetRow icon={DoorOpen} title={t('leaving.leave.title')} detail={t('leaving.leave.detail', { shop })}>
          {(close) => <LeaveShop shop={shop} onClose={close} />}
        </SheetRow>
      )}
      {role === 'owner' && shops.length > 1 && (
        <SheetRow icon={Trash2} title={t('leaving.shop.title')} detail={t('leaving.shop.detail', { shop })}>
          {(close) => <DeleteShop {...props} onClose={close} />}
        </SheetRow>
      )}
      <SheetRow
        icon={UserX}
        title={t('leaving.login.title')}
        detail={owned ? t('leaving.login.detail', { shops: owned }) : t('leaving.login.detailStaff')}
      >
        {(close) => <DeleteLogin {...props} onClose={close} />}
      </SheetRow>
    </RowGroup>
  );
}

/** Goes to the shop that has opened in this one's place, or to the login screen, and says there what was done. */
function useMoveOn() {
  const navigate = useNavigate();
  return (done: string) => navigate(signedInUser() ? '/dashboard' : '/login', { replace: true, state: { done } });
}

function LeaveShop({ shop, onClose }: { shop: string; onClose: () => void }) {
  const { t } = useTranslation();
  const moveOn = useMoveOn();
  return (
    <Question
      title={t('leaving.leave.sure', { shop })}
      yes={t('leaving.leave.yes')}
      danger
      onYes={() => leaveShop().then(() => moveOn(t('leaving.leave.done', { shop })))}
      onClose={onClose}
    >
      <p>{t('leaving.leave.text')}</p>
    </Question>
  );
}

function DeleteShop({ user: { businessName: shop }, backup, onClose }: SheetProps) {
  const { t } = useTranslation();
  const moveOn = useMoveOn();
  const { waiting, attention } = useSyncStatus();
  return (
    <Erasure
      title={t('leaving.shop.title')}
      text={`${t('leaving.erases', { shop })} ${t('leaving.shop.stays')}`}
      backup={backup}
      consequences={(['links', 'staff', 'thisDevice', 'shop.otherDevices', 'dumps'] as const).map((key) =>
        t(`leaving.${key}`),
      )}
      what={t('leaving.shop.what', { shop })}
      yes={t('leaving.shop.now')}
      unsent={waiting + attention}
      erase={(password) => deleteShop(password).then(() => moveOn(t('leaving.shop.done', { shop })))}
      onClose={onClose}
    />
  );
}

function DeleteLogin({ user, backup, onClose }: SheetProps) {
  const { t } = useTranslation();
  const moveOn = useMoveOn();
  const unsent = useShops()?.reduce((sum, shop) => sum + shop.unsent, 0);
  const owned = ownedBy(user);
  const [shops, others] = [namesOf(owned), namesOf(user.shops.filter(({ role }) => role !== 'owner'))];
  const login = showLoginName(user) || user.name;
  const ownsOneNotOpen = owned.some(({ id }) => id !== user.shopId);
  const consequences = [
    ownsOneNotOpen && t('leaving.login.backUpEach'),
    others && t('leaving.login.leaves', { shops: others }),
    shops && t('leaving.links'),
    shops && t('leaving.staff'),
    t('leaving.thisDevice'),
    shops && t('leaving.otherDevices'),
    t('leaving.dumps'),
  ];

  async function erase(password: string) {
    await deleteAccount(password, owned.length > 1);
    await moveOn(t('leaving.login.done'));
  }

  return (
    <Erasure
      title={t('leaving.login.title')}
      text={`${t('leaving.login.goes')} ${shops && t('leaving.erases', { shop: shops })}`}
      backup={user.role === 'owner' && backup}
      consequences={consequences.filter((text): text is string => Boolean(text))}
      what={shops ? t('leaving.login.whatAndShops', { login, shops }) : t('leaving.login.what', { login })}
      yes={t('leaving.login.now')}
      unsent={unsent}
      erase={erase}
      onClose={onClose}
    />
  );
}
