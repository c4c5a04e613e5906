import { Fragment, useState, type ComponentType } from 'react';
import { useTranslation } from 'react-i18next';
import type { Bundle } from '../../data/held/read-bundles';
import { formatInstant } from '../../i18n/dates';
import { wishOf } from '../../i18n/request-words';
import type { Attachment } from '../../ledger/kinds/attachment';
import { askedAt, isKeptBy, savesOf, type Preview } from '../../ledger/people/previews';
import { dotted } from '../../ledger/text';
import { classNames } from '../../ui/class-names';
import { Button } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { LoadMore } from '../../ui/lists/load-more';
import { Answers } from './answers';
import { Effects } from './effects';
import styles from './held.module.css';
import { Obstacle } from './obstacle';
import { RequestChange } from './request-change';

const SAVES_AT_A_TIME = 20;

/** Shows the file that someone asks to remove. */
export type WithPhotos = { Photos: ComponentType<{ files: Attachment[]; most: number }> };
type Props = WithPhotos & { bundle: Bundle };

/** The changes of one save, each under what its sender asks. */
function Save({ previews, bundle, Photos }: Props & { previews: Preview[] }) {
  const { t } = useTranslation();
  return previews.map((preview, index) => {
    const { id, kind, by, device } = preview.request;
    const file = kind === 'attachment' ? (preview.before as Attachment | null) : null;
    if (index > 0 && isKeptBy(preview.request, previews[index - 1]!.request))
      return <p key={id}>{t('held.keepsPayment')}</p>;
    return (
      <Fragment key={id}>
        <div>
          <h2 className={styles.title}>{t('held.asksTo', { name: by, wish: wishOf(preview) })}</h2>
          {index === 0 && <p className="muted small">{dotted([device, formatInstant(askedAt(preview))])}</p>}
        </div>
        <RequestChange preview={preview} accounts={bundle.accounts} />
        {file && !file.deleted && <Photos files={[file]} most={1} />}
        <Obstacle preview={preview} />
      </Fragment>
    );
  });
}

export function BundleCard({ bundle, Photos }: Props) {
  const { t } = useTranslation();
  const { previews, acceptable } = bundle;
  const { cause, by, device, at } = previews[0]!.request;
  const [shown, setShown] = useState(0);

  if (cause === 'role') {
    return (
      <article className="card stack">
        <Save previews={previews} bundle={bundle} Photos={Photos} />
        {bundle.isAskedAgain && <Notice tone="warn">{t('held.askedAgain', { name: by })}</Notice>}
        <Effects bundle={bundle} />
        <Answers previews={previews} />
      </article>
    );
  }
  const saves = savesOf(previews, ({ request }) => request);
  const isOne = saves.length === 1;
  const apart = previews.length - acceptable.length;
  return (
    <article className="card stack">
      <div>
        <h2 className={styles.title}>{t(`held.${cause}.title`, { name: by, count: previews.length })}</h2>
        <p className="muted small">{dotted([device, formatInstant(at)])}</p>
      </div>
      <p>{t(`held.${cause}.why`)}</p>
      {isOne && <Save previews={previews} bundle={bundle} Photos={Photos} />}
      <Effects bundle={bundle} />
      {apart > 0 && <Notice tone="warn">{t('held.apart', { count: apart })}</Notice>}
      <Answers all={isOne ? undefined : acceptable} previews={previews} />
      {!isOne && shown === 0 && (
        <Button variant="quiet" onClick={() => setShown(SAVES_AT_A_TIME)}>
          {t('held.oneByOne')}
        </Button>
      )}
      {!isOne &&
        saves.slice(0, shown).map((save) => (
          <div key={save[0]!.request.id} role="group" className={classNames('stack', styles.save)}>
            <Save previews={save} bundle={bundle} Photos={Photos} />
            <Answers previews={save} />
          </div>
        ))}
      {shown > 0 && shown < saves.length && <LoadMore shown={shown} onMore={() => setShown(shown + SAVES_AT_A_TIME)} />}
    </article>
  );
}
