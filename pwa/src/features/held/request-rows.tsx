import { UserCheck } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Bundle } from '../../data/held/read-bundles';
import { useOwnRequests } from '../../data/held/use-requests';
import { subjectOf, wishOf } from '../../i18n/request-words';
import { isKeptBy } from '../../ledger/people/previews';
import { REQUEST_STATUSES } from '../../ledger/people/request';
import { dotted } from '../../ledger/text';
import { ListRow } from '../../ui/lists/list-row';

/** What waits for the owner's answer. `count` is known before the `bundles` that say who asks what. */
export function InboxRow({ count = 0, bundles = [] }: { count?: number; bundles?: Bundle[] }) {
  const { t } = useTranslation();
  if (count === 0) return null;
  const [first] = bundles;
  const listed = bundles.flatMap(({ previews }) => previews);
  const asked = listed.filter(({ request }, index) => index === 0 || !isKeptBy(request, listed[index - 1]!.request));
  const number = listed.length === count ? asked.length : count;
  const only = number === 1 && asked[0]?.request.cause === 'role' ? asked[0] : undefined;
  const title = only
    ? t('held.asksTo', { name: only.request.by, wish: wishOf(only) })
    : t('held.waitingForYou', { count: number });
  const senders = new Set(bundles.map(({ previews }) => previews[0]?.request.by));
  const detail = only && first ? subjectOf(only, (id) => first.accounts.of(id))[0] : [...senders].join(', ');
  return <ListRow icon={UserCheck} title={title} detail={detail} to="/requests" />;
}

/** What became of the requests of anyone but the owner. */
export function OwnRequestsRow() {
  const { t } = useTranslation();
  const requests = useOwnRequests() ?? [];
  const counts = REQUEST_STATUSES.flatMap((status) => {
    const number = requests.filter((request) => request.status === status).length;
    return number > 0 ? t(`held.counts.${status}`, { number }) : [];
  });
  if (counts.length === 0) return null;
  return <ListRow icon={UserCheck} title={t('held.mine')} detail={dotted(counts)} to="/requests" />;
}
