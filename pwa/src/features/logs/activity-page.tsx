import { CloudOff, History, SlidersHorizontal, TriangleAlert } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { onBookChange } from '../../data/account/session';
import { ALL_ACTIVITY, type ActivityFilter } from '../../data/logs/activity';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { errorText } from '../../i18n/error-text';
import { errorCode } from '../../ledger/bahi-error';
import { Button } from '../../ui/controls/button';
import { IconButton } from '../../ui/controls/icon-button';
import { Notice } from '../../ui/display/notice';
import { EmptyState } from '../../ui/lists/empty-state';
import { LoadMore } from '../../ui/lists/load-more';
import { Loading } from '../../ui/lists/loading';
import { PageBar } from '../../ui/page-bar';
import { ActivityFilters, ChosenFilters } from './activity-filters';
import { ActivityLines } from './activity-lines';
import { useActivity } from './use-activity';

/** Outlives the page, so that Back from a customer finds the filter as it was left. */
const useActivityView = create(() => ({ filter: ALL_ACTIVITY }));

onBookChange(() => useActivityView.setState({ filter: ALL_ACTIVITY }));

const setFilter = (filter: ActivityFilter) => useActivityView.setState({ filter });

export function ActivityPage() {
  const { t } = useTranslation();
  const { filter } = useActivityView();
  const [filtering, setFiltering] = useState(false);
  const { events, loading, hasMore, failure, loadMore } = useActivity(filter);
  const { offline, waiting } = useSyncStatus();
  const failed = failure !== undefined;
  const unreachable = errorCode(failure) === 'offline';

  const retryIfFailed = useEffectEvent(() => failed && loadMore());
  useEffect(() => void (offline || retryIfFailed()), [offline]);

  return (
    <div className="page">
      <PageBar title={t('activity.title')} back="/settings">
        <IconButton icon={SlidersHorizontal} label={t('activity.filter')} onClick={() => setFiltering(true)} />
      </PageBar>
      <ChosenFilters filter={filter} onReset={() => setFilter(ALL_ACTIVITY)} />
      {waiting > 0 && !failed && <Notice>{t('activity.waiting', { count: waiting })}</Notice>}
      {events.length > 0 && <ActivityLines events={events} />}
      {loading && <Loading />}
      {hasMore && <LoadMore shown={events.length} onMore={loadMore} />}
      {failed && (
        <EmptyState
          icon={unreachable ? CloudOff : TriangleAlert}
          title={t(unreachable ? 'activity.offline' : 'activity.failed')}
          text={unreachable ? t('activity.offlineHint') : errorText(failure)}
        >
          <Button onClick={loadMore}>{t('words.retry')}</Button>
        </EmptyState>
      )}
      {!loading && !failed && events.length === 0 && (
        <EmptyState icon={History} title={t('activity.none')} text={t('activity.noneHint')} />
      )}
      {filtering && (
        <ActivityFilters filter={filter} events={events} onChange={setFilter} onClose={() => setFiltering(false)} />
      )}
    </div>
  );
}
