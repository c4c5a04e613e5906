// Large records are stored as JSON text. IndexedDB copies a text at once, but takes objects and lists apart value by
// value.

export type TextOf<T> = string & { readonly holds?: T };

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One Hindi letter would make the browser store the whole text at two bytes a letter, so the text is kept to ASCII. */
export function asText<T>(value: T): TextOf<T> {
  const text = JSON.stringify(value);
  const ascii = text.replace(/[\u0080-\uffff]/g, escaped);
  // What `replace` gives is still as wide as what it took. Decoding makes it narrow.
  return ascii.length === text.length ? text : decoder.decode(encoder.encode(ascii));
}

/** Damage reads as nothing, so that screens, replies and a recovery all get past it until a checksum repairs it. */
export function fromText<T>(text: TextOf<T> | undefined): T | undefined {
  try {
    return text === undefined ? undefined : (JSON.parse(text) as T);
  } catch {
    return undefined;
  }
}
