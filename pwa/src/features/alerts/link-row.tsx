import { ExternalLink, Link2, Link2Off } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { findLink, makeLink, revokeLink, showNotesOnLink, showPhotosOnLink } from '../../data/alerts';
import { useRequest } from '../../data/http/use-request';
import type { CustomerView } from '../../data/customers/use-customers';
import { errorText } from '../../i18n/error-text';
import { errorCode } from '../../ledger/bahi-error';
import { SheetRow } from '../../ui/lists/sheet-row';
import { ask } from '../../ui/overlays/ask';
import { Button, ButtonAnchor } from '../../ui/controls/button';
import { Checkbox, FormError } from '../../ui/controls/field';
import { Loading } from '../../ui/lists/loading';
import { Notice } from '../../ui/display/notice';
import { Question } from '../../ui/overlays/question';
import { SendMessage } from '../../ui/sharing/send-message';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';

/** Addresses that lead nowhere from outside the shop. */
const LOCAL_HOST = /^(localhost|\[::1\]|.*\.local|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)$/;

export function LinkRow({ customer }: { customer: CustomerView }) {
  const { t } = useTranslation();
  return (
    <SheetRow icon={Link2} title={t('alerts.link.title')} detail={t('alerts.link.detail')}>
      {(close) => <LinkSheet customer={customer} onClose={close} />}
    </SheetRow>
  );
}

function LinkSheet({ customer, onClose }: { customer: CustomerView; onClose: () => void }) {
  const { t } = useTranslation();
  const { answer: link, failure, setAnswer, retry } = useRequest(() => findLink(customer.id));
  const [revoking, setRevoking] = useState(false);
  const attempt = useAttempt();

  async function show(what: 'notes' | 'photos', shown: boolean) {
    const question = {
      title: t(`alerts.link.${what}Title`),
      text: t(`alerts.link.${what}Text`, { name: customer.name }),
      yes: t(`alerts.link.${what}Yes`),
    };
    const set = what === 'notes' ? showNotesOnLink : showPhotosOnLink;
    if (!shown || (await ask(question))) setAnswer(await set(customer.id, shown));
  }

  return (
    <Sheet title={t('alerts.link.title')} onClose={onClose}>
      <p className="muted">{t('alerts.link.text')}</p>
      {!link && !failure && <Loading />}
      {failure !== undefined && (
        <>
          <FormError>
            {errorCode(failure) === 'customer_not_found' ? t('alerts.link.notSynced') : errorText(failure)}
          </FormError>
          <Button onClick={retry}>{t('words.retry')}</Button>
        </>
      )}
      {link?.url === '' && (
        <>
          <FormError>{attempt.error}</FormError>
          <Button
            variant="primary"
            icon={Link2}
            busy={attempt.busy}
            onClick={() => attempt.run(async () => setAnswer(await makeLink(customer.id)))}
          >
            {t('alerts.link.make')}
          </Button>
        </>
      )}
      {link?.url && (
        <>
          {LOCAL_HOST.test(new URL(link.url).hostname) && <Notice tone="warn">{t('alerts.link.local')}</Notice>}
          <SendMessage phone={customer.phone} suggested={`${link.invitation} ${link.url}`} />
          <Checkbox
            label={t('alerts.link.notes')}
            checked={link.showsNotes}
            onChange={(shown) => attempt.run(() => show('notes', shown))}
          />
          <Checkbox
            label={t('alerts.link.photos')}
            checked={link.showsPhotos}
            onChange={(shown) => attempt.run(() => show('photos', shown))}
          />
          <FormError>{attempt.error}</FormError>
          <div className="cluster">
            <ButtonAnchor variant="quiet" icon={ExternalLink} href={link.url}>
              {t('alerts.link.view')}
            </ButtonAnchor>
            <Button variant="quiet" icon={Link2Off} onClick={() => setRevoking(true)}>
              {t('alerts.link.revoke')}
            </Button>
          </div>
        </>
      )}
      {revoking && (
        <Question
          danger
          title={t('alerts.link.revokeTitle')}
          yes={t('alerts.link.revoke')}
          onYes={async () => setAnswer(await revokeLink(customer.id))}
          onClose={() => setRevoking(false)}
        >
          <p>{t('alerts.link.revokeText')}</p>
        </Question>
      )}
    </Sheet>
  );
}
