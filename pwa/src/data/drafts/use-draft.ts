import { useEffect, useRef, useState } from 'react';
import { readDraft, writeDraft } from './drafts';

/** A form's state, stored at each change so that it survives a reload. With `resume`, a stored one replaces `first`. */
export function useDraft<Draft extends object>(key: string, first: Draft | (() => Draft), { resume = true } = {}) {
  const [draft, setDraft] = useState(first);
  // Two keys can land before React renders the first.
  const latest = useRef(draft);
  const touched = useRef(false);

  useEffect(() => {
    if (!resume) return;
    void readDraft<Draft>(key).then((stored) => {
      if (stored && !touched.current) setDraft((latest.current = stored));
    });
  }, [key, resume]);

  /** Shows another draft without storing it, as after a save. */
  function replace(next: Draft) {
    touched.current = true;
    setDraft((latest.current = next));
  }

  function change(fields: Partial<Draft> | ((draft: Draft) => Partial<Draft>)) {
    replace({ ...latest.current, ...(typeof fields === 'function' ? fields(latest.current) : fields) });
    void writeDraft(key, latest.current);
  }

  return { draft, change, replace, current: () => latest.current };
}
