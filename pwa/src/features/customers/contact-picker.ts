interface Contacts {
  select(fields: string[]): Promise<{ name?: string[]; tel?: string[] }[]>;
}

/** Only Chrome on Android has one, and only over https. */
const contacts = () => (navigator as { contacts?: Contacts }).contacts;

export const canPickContact = () => contacts() !== undefined;

/** Null when the owner picks no one, or the phone will not show its contacts. */
export async function pickContact(): Promise<{ name: string; phone: string } | null> {
  const [contact] =
    (await contacts()
      ?.select(['name', 'tel'])
      .catch(() => [])) ?? [];
  return contact ? { name: contact.name?.[0] ?? '', phone: contact.tel?.[0] ?? '' } : null;
}
