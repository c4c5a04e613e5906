const NAMES_SHOWN = 3;

/** `Asha, Ravi, Meena…` */
export const fewNames = (names: string[]) =>
  names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? '…' : '');
