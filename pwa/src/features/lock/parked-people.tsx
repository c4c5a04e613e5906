import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { resumePerson, type ParkedPerson } from '../../data/account/people';
import { dotted } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { BookRow } from '../../ui/lists/book-row';
import { BookRows } from '../../ui/lists/book-rows';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { AskCopyPin } from './ask-pin';
import { ForgotPin } from './forgot-pin';
import { pinOfCopy, storePin, type StoredPin } from './lock-state';

/** Those who share this phone, each of whom comes back with their own PIN. */
export function ParkedPeople({ people }: { people: ParkedPerson[] }) {
  const { t } = useTranslation();
  const [returning, setReturning] = useState<ParkedPerson>();
  if (people.length === 0) return null;
  return (
    <>
      <BookRows title={t('people.who')}>
        {people.map((person) => (
          <BookRow
            key={person.userId}
            name={person.name}
            figure={<ChevronRight size={18} className="muted" />}
            onClick={() => setReturning(person)}
          >
            <span>{dotted([t(`staff.roles.${person.role}`), person.businessName])} </span>
            {person.unsent > 0 && <span>{t('shops.unsent', { count: person.unsent })}</span>}
          </BookRow>
        ))}
      </BookRows>
      <h2>{t('people.someoneElse')}</h2>
      {returning && <Return person={returning} onClose={() => setReturning(undefined)} />}
    </>
  );
}

function Return({ person, onClose }: { person: ParkedPerson; onClose: () => void }) {
  const { t } = useTranslation();
  const [pin] = useState(() => pinOfCopy(person.userId));
  const [forgot, setForgot] = useState(false);
  const attempt = useAttempt();

  async function resume(right: StoredPin) {
    await resumePerson(person.userId);
    // Signing in forgets a PIN, as the password should. This one was given, so it stays theirs.
    storePin(right);
  }

  return (
    <Sheet title={person.name} onClose={onClose}>
      {pin && !forgot ? (
        <>
          <AskCopyPin first={pin} onRight={(right) => attempt.run(() => resume(right))} />
          <FormError>{attempt.error}</FormError>
          <Button variant="quiet" onClick={() => setForgot(true)}>
            {t('lock.forgot')}
          </Button>
        </>
      ) : (
        <ForgotPin person={person} />
      )}
    </Sheet>
  );
}
