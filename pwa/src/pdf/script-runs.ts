export type Script = 'latin' | 'accented' | 'devanagari' | 'gurmukhi';
export type Run = { script: Script; text: string };

// Dandas and joiners belong to whichever script they follow.
const RUNS = new RegExp(
  [
    String.raw`(?<gurmukhi>\p{sc=Guru}(?:\p{sc=Guru}|[।॥]|\p{Join_Control})*|☬)`,
    String.raw`(?<devanagari>\p{scx=Deva}(?<!\p{scx=Latn})(?:\p{sc=Deva}|[।॥]|\p{Join_Control})*)`,
    String.raw`(?<accented>[₹\u0100-\u0130\u0132-\u0151\u0154-\u024f\u1e00-\u1eff]+)`,
    '.',
  ].join('|'),
  'gsu',
);

/** Splits text where its font changes. The shaper reads a whole string as one script, and would print किशन as कशिन. */
export function scriptRuns(text: string): Run[] {
  const runs: Run[] = [];
  for (const { 0: part, groups } of text.matchAll(RUNS)) {
    const script = (['gurmukhi', 'devanagari', 'accented'] as const).find((name) => groups?.[name]) ?? 'latin';
    const last = runs.at(-1);
    if (last?.script === script) last.text += part;
    else runs.push({ script, text: part });
  }
  return runs;
}
