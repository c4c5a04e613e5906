// Opening a draft or the dialler is an edit of the customer's `lastContact`, so it reaches their log like any other.
const WAYS = ['whatsapp', 'sms', 'call'] as const;

export type ContactWay = (typeof WAYS)[number];

export function contactNow(way: ContactWay): string {
  return `${way} ${new Date().toISOString()}`;
}

export function readContact(text: unknown): { way: ContactWay; at: string } | null {
  const [, name, at = ''] = /^(\w+) (\d{4}-\S+)$/.exec(String(text)) ?? [];
  const way = WAYS.find((known) => known === name);
  return way && new Date(at).toJSON() === at ? { way, at } : null;
}
