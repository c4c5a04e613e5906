// The files must open on any later date, so all that expires is given until the book's own last year.
import { createHmac } from 'node:crypto';
import limits from '../contract/limits.json';
import type { Server } from '../simulator/harness/server';

const LAST_DAY = `${limits.lastYear}-12-31`;

export async function makeCodesLast({ database }: Server): Promise<void> {
  await database.query(`
    UPDATE invitations SET expires_at = '${LAST_DAY}';
    UPDATE email_codes SET created_at = '${LAST_DAY}';
    UPDATE password_resets SET created_at = '${LAST_DAY}';
    UPDATE sign_ins SET last_seen_at = '${LAST_DAY}'`);
}

/** The same token in all but its expiry. */
export async function lastingToken({ database }: Server, token: string): Promise<string> {
  const [key] = await database.query<{ secret: Buffer }>('SELECT secret FROM signing_key');
  const [header, payload = ''] = token.split('.');
  const claims = JSON.parse(Buffer.from(payload, 'base64url').toString()) as object;
  const lasting = Buffer.from(JSON.stringify({ ...claims, exp: Date.parse(LAST_DAY) / 1000 }));
  const signed = `${header}.${lasting.toString('base64url')}`;
  return `${signed}.${createHmac('sha256', key!.secret).update(signed).digest('base64url')}`;
}
