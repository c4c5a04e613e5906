import { CloudOff, Users } from 'lucide-react';
import { Fragment, useState, type ComponentType, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { EntryView } from '../../data/entries/use-entries';
import { useAskedOn } from '../../data/held/use-asked';
import { useMay } from '../../data/held/use-may';
import type { Activity } from '../../data/logs/activity';
import { useProfile } from '../../data/profile/use-profile';
import { useTeamDay } from '../../data/reports/use-reports';
import type { LogLine } from '../../ledger/logs/logs';
import type { PersonDay } from '../../ledger/people/team-day';
import { dotted } from '../../ledger/text';
import { useChosenDay } from '../../ui/controls/day-stepper';
import { Figure } from '../../ui/display/figure';
import { Notice } from '../../ui/display/notice';
import { EmptyState } from '../../ui/lists/empty-state';
import { LoadMore } from '../../ui/lists/load-more';
import { Loading } from '../../ui/lists/loading';
import { Sheet } from '../../ui/overlays/sheet';
import { PageBar } from '../../ui/page-bar';
import { entriesBehind, nameOf, type Part } from './parts';
import { PersonCard } from './person-card';
import styles from './team-day.module.css';

const AT_A_TIME = 30;

/** How the app draws what stands behind a figure. */
type Renderers = {
  drawEntry: (entry: EntryView) => ReactNode;
  Corrections: ComponentType<{ lines: LogLine[] }>;
  Events: ComponentType<{ events: Activity[] }>;
};

type BehindProps = Renderers & { day: PersonDay; part: Part; events: Activity[] };

function Behind({ day, part, events, drawEntry, Corrections, Events }: BehindProps) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(AT_A_TIME);
  const more = (all: unknown[]) =>
    all.length > shown && <LoadMore shown={shown} onMore={() => setShown(shown + AT_A_TIME)} />;
  if (part === 'asked') return <Events events={events} />;
  if (part === 'corrected') {
    return (
      <>
        <Corrections lines={day.corrections.slice(0, shown)} />
        {more(day.corrections)}
      </>
    );
  }
  const { entries, paise } = entriesBehind(day, part);
  return (
    <>
      {paise !== undefined && <Figure label={t('team.entries', { count: entries.length })} paise={paise} />}
      <div className={styles.behind}>
        {entries.slice(0, shown).map((entry) => (
          <Fragment key={entry.id}>{drawEntry(entry)}</Fragment>
        ))}
      </div>
      {more(entries)}
    </>
  );
}

/** What each person did on a day. A helper sees only their own. */
export function TeamDay(renderers: Renderers) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { seeTotals } = useMay();
  const reader = useProfile()?.name;
  const { date, stepper } = useChosenDay();
  const asked = useAskedOn(date);
  const everyone = useTeamDay(date, [...new Set(asked.names)].sort());
  const people = everyone?.filter(({ name }) => seeTotals || name === reader);
  const [open, setOpen] = useState<{ name: string; part: Part }>();
  const opened = open && people?.find(({ name }) => name === open.name);

  return (
    <div className="page page-wide">
      <PageBar title={t(seeTotals ? 'team.title' : 'team.mine')} back="/dashboard" />
      {stepper}
      {asked.isPartial && <Notice icon={CloudOff}>{t('team.offline')}</Notice>}
      {!people && <Loading text={everyone === null ? t('collect.downloading') : undefined} />}
      {people?.length === 0 && <EmptyState icon={Users} title={t('team.none')} text={t('team.noneHint')} />}
      <div className={styles.people}>
        {people?.map((day) => (
          <PersonCard
            key={day.name}
            day={day}
            asked={asked.names.filter((name) => name === day.name).length}
            onOpen={(part) =>
              part === 'asked' && !asked.events ? void navigate('/requests') : setOpen({ name: day.name, part })
            }
          />
        ))}
      </div>
      {opened && (
        <Sheet title={dotted([opened.name, nameOf(open.part)])} onClose={() => setOpen(undefined)}>
          <Behind
            {...renderers}
            day={opened}
            part={open.part}
            events={asked.events?.filter(({ held }) => held?.by === opened.name) ?? []}
          />
        </Sheet>
      )}
    </div>
  );
}
