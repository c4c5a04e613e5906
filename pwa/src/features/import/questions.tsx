import { answerTo, ONE_BY_ONE, type ImportQuestion, type Mapping } from '../../data/imports';
import { FormError } from '../../ui/controls/field';
import { RowGroup } from '../../ui/lists/list-row';
import { placeText, questionText } from './import-words';
import { QuestionCard } from './question-card';

interface Props {
  title: string;
  questions: ImportQuestion[];
  answers: Mapping['answers'];
  checked: boolean;
  onAnswer: (answers: Mapping['answers']) => void;
}

export const canBeAnswered = ({ choices, typed }: ImportQuestion) => choices.length > 0 || Boolean(typed);

/** What no answer can mend is said as an error. */
export function Questions({ title, questions, answers, checked, onAnswer }: Props) {
  const asked = questions.filter(canBeAnswered);
  const hasOthers = (one: ImportQuestion) =>
    answers[one.kind] === ONE_BY_ONE &&
    asked.some((other) => other !== one && other.kind === one.kind && !other.answer);
  return (
    <>
      {questions
        .filter((question) => !canBeAnswered(question))
        .map((flaw) => (
          <FormError key={flaw.id}>{[placeText(flaw), questionText(flaw)].filter(Boolean).join(': ')}</FormError>
        ))}
      {asked.length > 0 && (
        <RowGroup title={title}>
          {asked.map((question) => (
            <QuestionCard
              key={question.id}
              question={question}
              answer={answerTo(question, answers)}
              hasOthers={hasOthers(question)}
              checked={checked}
              onAnswer={onAnswer}
            />
          ))}
        </RowGroup>
      )}
    </>
  );
}
