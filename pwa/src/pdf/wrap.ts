// A letter with its marks, and whatever a virama joins to it: a line never breaks inside one.
const SYLLABLES =
  /.(?:[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d]\p{Join_Control}?\p{L}|\p{M}|\p{Join_Control})*/gsu;

/** Breaks text into lines that fit: at its own line ends, then at spaces, and inside a word only when it must. */
export function wrap(text: string, fits: (line: string) => boolean, keepsWords = false): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split(/\r\n?|\n/)) {
    let line = '';
    const add = (piece: string, gap: string) => {
      if (line === '') line = piece;
      else if (fits(line + gap + piece)) line += gap + piece;
      else {
        lines.push(line);
        line = piece;
      }
    };
    // Direction marks, pasted in from contacts, have no glyph.
    for (const word of paragraph.replace(/\p{Bidi_Control}/gu, '').match(/[^\s\p{Cc}]+/gu) ?? []) {
      const pieces = keepsWords || fits(word) ? [word] : (word.match(SYLLABLES) ?? []);
      pieces.forEach((piece, place) => add(piece, place === 0 ? ' ' : ''));
    }
    lines.push(line);
  }
  return lines;
}

/** For typed text that must keep to its line, whatever line ends it has. */
export const oneLine = (parts: (string | false)[]) => parts.filter(Boolean).join(' · ').replace(/\s+/g, ' ');
