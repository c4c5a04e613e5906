import { BriefcaseBusiness, CloudOff, Download } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useMay } from '../../data/held/use-may';
import { useRequest } from '../../data/http/use-request';
import { useProfile } from '../../data/profile/use-profile';
import { fetchPack, reviewPack, useUnsentChanges } from '../../data/reports/pack';
import type { Backlog } from '../../data/sync/read-backlog';
import { errorText } from '../../i18n/error-text';
import { hasInvoices, planLacks } from '../../ledger/plans';
import type { FilingPeriod } from '../../ledger/reports/filing-period';
import { Button, ButtonLink } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { Notice } from '../../ui/display/notice';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { NotInPlan } from '../../ui/lists/not-in-plan';
import { NotYours } from '../../ui/lists/not-yours';
import { showToast } from '../../ui/overlays/toast';
import { PageBar } from '../../ui/page-bar';
import { saveFile } from '../../ui/save-file';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';
import styles from './accountant.module.css';
import { Findings } from './findings';
import { PackFigures } from './pack-figures';
import { usePeriodChoice } from './period-choice';

export function PackPage() {
  const { t } = useTranslation();
  const shop = useProfile();
  const { period, control } = usePeriodChoice();
  const unsent = useUnsentChanges();
  if (!useMay().seeTotals) return <NotYours />;
  if (planLacks(shop, hasInvoices)) {
    return <NotInPlan icon={BriefcaseBusiness} title={t('accountant.locked', { plan: t('plans.names.standard') })} />;
  }
  return (
    <div className={`page ${styles.page}`}>
      <PageBar title={t('accountant.title')} back="/reports" hideBottomBar />
      {control}
      {unsent && <Unsent {...unsent} />}
      {/* The server is asked again once it has what was waiting. */}
      {unsent && (
        <Pack key={`${period.span} ${period.first} ${unsent.waiting > 0 || unsent.recovering}`} period={period} />
      )}
    </div>
  );
}

function Unsent({ waiting, attention, recovering }: Backlog) {
  const { t } = useTranslation();
  if (waiting + attention === 0 && !recovering) return null;
  return (
    <div role="status">
      <Notice tone="warn" action={<ButtonLink to="/attention">{t('accountant.seeUnsent')}</ButtonLink>}>
        {recovering ? t('accountant.recovering') : t('accountant.unsent', { count: waiting + attention })}
      </Notice>
    </div>
  );
}

function Pack({ period }: { period: FilingPeriod }) {
  const { t } = useTranslation();
  const today = useToday();
  const { answer: review, failure, retry } = useRequest(() => reviewPack(period));
  const attempt = useAttempt();
  if (failure !== undefined) {
    return (
      <EmptyState icon={CloudOff} title={t('accountant.failed')} text={errorText(failure)}>
        <Button onClick={retry}>{t('words.retry')}</Button>
      </EmptyState>
    );
  }
  if (!review) return <Loading text={t('accountant.checking')} />;

  async function save() {
    saveFile(await fetchPack(period));
    showToast({ text: t('accountant.saved') });
  }

  return (
    <>
      {review.to >= today && <Notice>{t('accountant.underWay')}</Notice>}
      <PackFigures review={review} />
      <Findings findings={review.findings} />
      <p className={`muted small ${styles.aside}`}>
        {review.gstin ? t(`accountant.holds.${period.span}`) : t('accountant.holds.noReturn')} {t('accountant.lacking')}
      </p>
      <div className={styles.footer}>
        <FormError>{attempt.error}</FormError>
        <Button variant="primary" icon={Download} block busy={attempt.busy} onClick={() => attempt.run(save)}>
          {t(attempt.busy ? 'accountant.making' : 'accountant.download')}
        </Button>
      </div>
    </>
  );
}
