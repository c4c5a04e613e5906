import { useEffect } from 'react';
import { useAsked, withdrawQuestion } from './ask';
import { Question } from './question';

/** Where `ask` shows its question. */
export function AskedQuestion() {
  const { open } = useAsked();
  useEffect(() => withdrawQuestion, []);
  if (!open) return null;
  const { text, answer, ...words } = open;
  return (
    <Question key={words.title} {...words} onYes={() => answer(true)} onClose={() => answer(false)}>
      {[text].flat().map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Question>
  );
}
