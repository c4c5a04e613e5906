import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportQuestion } from '../../data/imports';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';
import { choiceText, placeText, questionText } from './import-words';
import styles from './import.module.css';

const TYPED = 'text:';

/** Questions that a file can raise by the hundred, each about one row or one customer. */
const OFTEN_MANY =
  /^(bad|bare|negative|contradicts|noType|extraCells|stray|listedTwice|laterOpening|heading|earlierRows|\w+Differs)/;

interface Props {
  question: ImportQuestion;
  answer?: string;
  /** Other open questions are of this kind. */
  hasOthers: boolean;
  /** The server has seen the answer. */
  checked: boolean;
  onAnswer: (answers: Record<string, string>) => void;
}

export function QuestionCard({ question, answer, hasOthers, checked, onAnswer }: Props) {
  const { t } = useTranslation();
  const { id, kind, choices, typed } = question;
  const group = useId();
  const given = answer?.startsWith(TYPED) ? answer.slice(TYPED.length) : undefined;
  const [text, setText] = useState(given ?? '');
  const typedLabel = kind === 'year' ? 'year' : /party|Name/.test(kind) ? 'name' : 'value';

  return (
    <fieldset className={styles.question}>
      <legend>
        <span className="muted small">{placeText(question)}</span> <span>{questionText(question)}</span>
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
            label={t(`importing.typed.${typedLabel}`)}
            value={text}
            error={checked && !question.answer && text === given ? t('importing.stillUnclear') : null}
            onChange={({ target }) => setText(target.value)}
            onBlur={() => text.trim() && text !== given && onAnswer({ [id]: TYPED + text })}
          />
          <Button type="submit">{t('importing.use')}</Button>
        </form>
      )}
      <div className={styles.choices}>
        {choices.map((choice) => (
          <label key={choice.value}>
            <input
              type="radio"
              name={group}
              checked={answer === choice.value}
              onChange={() => onAnswer({ [id]: choice.value })}
            />
            {choiceText(question, choice)}
          </label>
        ))}
      </div>
      {hasOthers && answer && given === undefined && OFTEN_MANY.test(kind) && (
        <Button variant="quiet" onClick={() => onAnswer({ [kind]: answer })}>
          {t('importing.sameForAll')}
        </Button>
      )}
    </fieldset>
  );
}
