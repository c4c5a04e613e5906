import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ONE_BY_ONE, type ImportQuestion } from '../../data/imports';
import { groupDigits } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { TextField } from '../../ui/controls/field';
import shared from '../../ui/importing/preview.module.css';
import { choiceText, outcomeText, placeText, questionText } from './import-words';
import styles from './import.module.css';

const TYPED = 'text:';

const TYPED_LABELS: Record<string, 'year' | 'month' | 'name' | 'paid' | undefined> = {
  year: 'year',
  month: 'month',
  status: 'paid',
  party: 'name',
  noName: 'name',
  lostName: 'name',
};

interface Props {
  question: ImportQuestion;
  answer?: string;
  /** It is one of several that the owner chose to answer one by one. */
  hasOthers: boolean;
  /** The server has seen the answer. */
  checked: boolean;
  onAnswer: (answers: Record<string, string>) => void;
}

export function QuestionCard({ question, answer, hasOthers, checked, onAnswer }: Props) {
  const { t } = useTranslation();
  const { id, kind, choices, typed, ifTyped, count, divisible } = question;
  const group = useId();
  const given = answer?.startsWith(TYPED) ? answer.slice(TYPED.length) : undefined;
  const [text, setText] = useState(given ?? '');
  const place = [placeText(question), count > 1 && t('importing.likeThis', { rows: groupDigits(String(count)) })];
  const outcomes = choices.map(outcomeText);
  // Such as the order of day and month, which changes no amount.
  const isAllOne = !typed && outcomes.length > 1 && new Set(outcomes).size === 1;

  return (
    <fieldset className={styles.question}>
      <legend>
        <span className="muted small">{dotted(place)}</span> <span>{questionText(question)}</span>
      </legend>
      {typed && (
        <form
          className={styles.typed}
          onSubmit={(event) => {
            event.preventDefault();
            if (text.trim()) onAnswer({ [id]: TYPED + text });
          }}
        >
          <TextField
            label={t(`importing.typed.${TYPED_LABELS[kind] ?? 'value'}`)}
            value={text}
            error={checked && !question.answer && text === given ? t('importing.stillUnclear') : null}
            onChange={setText}
            onBlur={() => text.trim() && text !== given && onAnswer({ [id]: TYPED + text })}
          />
          <Button type="submit">{t('importing.use')}</Button>
        </form>
      )}
      {ifTyped && (
        <p className={`muted small ${styles.outcome}`}>
          {t('importing.outcome.ifTyped', { outcome: outcomeText(ifTyped) })}
        </p>
      )}
      <div className={styles.choices}>
        {choices.map((choice, at) => (
          <label key={choice.value}>
            <input
              type="radio"
              className="radio"
              name={group}
              checked={answer === choice.value}
              onChange={() => onAnswer({ [id]: choice.value })}
            />
            <span className={shared.text}>
              <span>{choiceText(question, choice)}</span>{' '}
              {!isAllOne && <span className={`muted small ${styles.outcome}`}>{outcomes[at]}</span>}
            </span>
          </label>
        ))}
      </div>
      {isAllOne && (
        <p className={`muted small ${styles.outcome}`}>{t('importing.outcome.anyway', { outcome: outcomes[0] })}</p>
      )}
      {divisible && (
        <Button variant="quiet" onClick={() => onAnswer({ [kind]: ONE_BY_ONE })}>
          {t('importing.oneByOne')}
        </Button>
      )}
      {hasOthers && answer && given === undefined && (
        <Button variant="quiet" onClick={() => onAnswer({ [kind]: answer })}>
          {t('importing.sameForAll')}
        </Button>
      )}
    </fieldset>
  );
}
