import type { Book } from '../store/book';

/** A key is a form's name, a space and a tab's id. Release 0.1.0 stored drafts under the name alone. */
const formOf = (key: string) => key.split(' ')[0];
const tabOf = (key: string) => key.split(' ')[1] ?? '';

type Tabs = { open: () => Promise<string[]>; beforeReload: string | null };

/** This tab's draft. If it has none, it takes over one that a closed tab left, its own from before a reload first. */
export async function claimDraft(book: Book, key: string, tabs: Tabs): Promise<unknown> {
  const keys = (await book.db.drafts.toCollection().primaryKeys()).filter((other) => formOf(other) === formOf(key));
  if (keys.length === 0) return undefined;
  if (keys.includes(key)) return book.db.drafts.get(key);

  const open = await tabs.open();
  const left = keys.filter((other) => !open.includes(tabOf(other)));
  const taken = left.find((other) => tabOf(other) === tabs.beforeReload) ?? left[0];
  if (taken === undefined) return undefined;

  return book.write(async ({ drafts }) => {
    // Meanwhile this tab may have begun one, or another tab taken this.
    const [own, draft] = await drafts.bulkGet([key, taken]);
    if (own !== undefined || draft === undefined) return own;
    await drafts.delete(taken);
    await drafts.put(draft, key);
    return draft;
  });
}
