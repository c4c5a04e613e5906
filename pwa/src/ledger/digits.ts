/** Turns Devanagari and Gurmukhi digits into 0 to 9, which neither `Number` nor NFKC does. */
export function latinDigits(text: string): string {
  // Both scripts keep their zero at 0x66 of their block.
  return text.replace(/[०-९੦-੯]/g, (digit) => String((digit.charCodeAt(0) & 0xff) - 0x66));
}
