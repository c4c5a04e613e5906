import { useEffect, useEffectEvent, useState } from 'react';

/** Asks the server once, and again on `retry`. While it waits there is neither an answer nor a failure. */
export function useRequest<T>(ask: () => Promise<T>) {
  const [state, setState] = useState<{ answer?: T; failure?: unknown }>({});
  const setAnswer = (answer: T) => setState({ answer });
  const load = () => ask().then(setAnswer, (failure: unknown) => setState({ failure }));
  const loadOnOpening = useEffectEvent(load);
  useEffect(() => void loadOnOpening(), []);

  function retry() {
    setState({});
    void load();
  }
  return { ...state, setAnswer, retry };
}
