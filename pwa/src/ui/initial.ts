const graphemes = 'Segmenter' in Intl ? new Intl.Segmenter() : undefined;

/** A name's first letter with its vowel signs, so that किशन gives कि and not क. Leading punctuation is passed over. */
export function initialOf(name: string): string {
  const text = name.replace(/^[\p{P}\p{Z}\p{C}]+(?=.)/u, '');
  const first = graphemes ? graphemes.segment(text).containing(0)?.segment : /^.\p{M}*/u.exec(text)?.[0];
  return first?.toUpperCase() ?? '';
}
