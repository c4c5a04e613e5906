/** Turns the files of a glob, keyed by path, into subjects keyed by name. */
export function bySubject(files: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(files).map(([path, texts]) => [path.replace(/^.*\/|\.json$/g, ''), texts]));
}
