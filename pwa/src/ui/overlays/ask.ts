import { create } from 'zustand';

export interface Wording {
  title: string;
  yes: string;
  /** "Cancel" unless given. */
  no?: string;
  /** Marks a yes that cannot be undone. */
  danger?: boolean;
}

/** `text` is one paragraph, or several. */
type Asked = Wording & { text: string | string[] };

export const useAsked = create<{ open?: Asked & { answer: (yes: boolean) => void } }>(() => ({}));

export const withdrawQuestion = () => useAsked.getState().open?.answer(false);

/** Asks in a sheet over whatever is open. Closing it, or asking another, answers no. */
export function ask(asked: Asked): Promise<boolean> {
  withdrawQuestion();
  return new Promise((resolve) => {
    function answer(yes: boolean) {
      if (useAsked.getState().open?.answer === answer) useAsked.setState({ open: undefined });
      resolve(yes);
    }
    useAsked.setState({ open: { ...asked, answer } });
  });
}
