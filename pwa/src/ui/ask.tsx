import { useEffect } from 'react';
import { create } from 'zustand';
import { Question } from './question';

interface Asked {
  title: string;
  /** One paragraph, or several. */
  text: string | string[];
  yes: string;
  /** "Cancel" unless given. */
  no?: string;
  /** Marks a yes that cannot be undone. */
  danger?: boolean;
}

const useAsked = create<{ open?: Asked & { answer: (yes: boolean) => void } }>(() => ({}));

const withdraw = () => useAsked.getState().open?.answer(false);

/** Asks in a sheet over whatever is open. Closing it, or asking another, answers no. */
export function ask(asked: Asked): Promise<boolean> {
  withdraw();
  return new Promise((resolve) => {
    function answer(yes: boolean) {
      if (useAsked.getState().open?.answer === answer) useAsked.setState({ open: undefined });
      resolve(yes);
    }
    useAsked.setState({ open: { ...asked, answer } });
  });
}

/** Where `ask` shows its question. */
export function AskedQuestion() {
  const { open } = useAsked();
  useEffect(() => withdraw, []);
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
