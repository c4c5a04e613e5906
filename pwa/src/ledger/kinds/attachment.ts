import limits from '../../../../sync/contract/limits.json';
import { BahiError } from '../bahi-error';
import type { Declaration, RowOf } from './declaration';
import { formatted, integer, MAX_LENGTH, oneOf, required, rowId, text } from './field-rules';

const CONTENT_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'application/pdf'] as const;
export type ContentType = (typeof CONTENT_TYPES)[number];

export const MAX_FILE_BYTES = limits.fileBytes;

const isSha256 = (hash: string) => /^[0-9a-f]{64}$/.test(hash);

const fields = {
  /** Exactly one of these two is not empty. */
  entryId: rowId,
  invoiceId: rowId,
  sha256: required('bad_value', formatted('bad_value', isSha256)),
  contentType: oneOf(CONTENT_TYPES),
  size: integer('bad_value', 1, MAX_FILE_BYTES),
  /** What the file was called, if anything. */
  name: text(MAX_LENGTH.name),
};

/** A photo or PDF on an entry or an invoice. It names the file by its hash, and never waits for the bytes. */
export const ATTACHMENT = {
  fields,
  operations: ['add', 'delete'],
  leastRoles: { add: 'helper', delete: 'manager' },
  defaults: { entryId: '', invoiceId: '', name: '' },
  parents: { entryId: 'entry', invoiceId: 'invoice' },
  summary: ['name'],
  notFound: 'attachment_not_found',
  check({ entryId, invoiceId }) {
    if (!entryId === !invoiceId) throw new BahiError('bad_value', { field: 'entryId' });
  },
} as const satisfies Declaration<typeof fields>;

export type Attachment = RowOf<typeof ATTACHMENT>;
