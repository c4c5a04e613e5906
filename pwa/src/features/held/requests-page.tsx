import { CloudOff, UserCheck } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useInbox } from '../../data/held/inbox';
import { useMay } from '../../data/held/use-may';
import { dismiss, useOwnRequests } from '../../data/held/use-requests';
import { errorText } from '../../i18n/error-text';
import { Button } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { Paged } from '../../ui/lists/paged';
import { orToast } from '../../ui/overlays/or-toast';
import { PageBar } from '../../ui/page-bar';
import { BundleCard, type WithPhotos } from './bundle-card';
import { OwnRequestCard } from './own-request';

const CARDS_AT_A_TIME = 20;

function Inbox({ Photos }: WithPhotos) {
  const { t } = useTranslation();
  const { count, bundles, offline, failure, retry } = useInbox();
  if (!bundles) return <Loading />;
  if (bundles.length === 0 && !count)
    return <EmptyState icon={UserCheck} title={t('held.none')} text={t('held.noneHint')} />;
  const unlisted = (count ?? 0) - bundles.reduce((sum, { previews }) => sum + previews.length, 0);
  return (
    <>
      {offline && (
        <Notice icon={CloudOff}>
          {t('held.offline')} {unlisted > 0 && t('held.unlisted', { count: unlisted })}
        </Notice>
      )}
      {!offline && failure !== undefined && (
        <Notice tone="warn" action={<Button onClick={retry}>{t('words.retry')}</Button>}>
          {errorText(failure)}
        </Notice>
      )}
      {!offline && failure === undefined && bundles.length === 0 && <Loading />}
      <Paged size={CARDS_AT_A_TIME}>
        {bundles.map((bundle) => {
          const { id, cause, by, device } = bundle.previews[0]!.request;
          // A handover stays open while its changes are answered one by one.
          return (
            <BundleCard key={cause === 'role' ? id : `${cause} ${by} ${device}`} bundle={bundle} Photos={Photos} />
          );
        })}
      </Paged>
    </>
  );
}

function OwnRequests() {
  const { t } = useTranslation();
  const requests = useOwnRequests();
  if (!requests) return <Loading />;
  if (requests.length === 0) return <EmptyState icon={UserCheck} title={t('held.none')} text={t('held.noneMine')} />;
  return (
    <>
      <Paged size={CARDS_AT_A_TIME}>
        {requests.map((request) => (
          <OwnRequestCard key={request.preview.request.id} request={request} />
        ))}
      </Paged>
      {requests.some(({ status }) => status !== 'waiting') && (
        <Button onClick={() => orToast(() => dismiss(requests))}>{t('held.clear')}</Button>
      )}
    </>
  );
}

/** The owner answers here, and anyone else sees what became of what they asked. */
export function RequestsPage({ Photos }: WithPhotos) {
  const { t } = useTranslation();
  const { own } = useMay();
  return (
    <div className="page">
      <PageBar title={t(own ? 'held.title' : 'held.mine')} back="/dashboard" />
      {own ? <Inbox Photos={Photos} /> : <OwnRequests />}
    </div>
  );
}
