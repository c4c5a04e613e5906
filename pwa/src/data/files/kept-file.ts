import type { ContentType } from '../../ledger/kinds/attachment';

/** A photo or PDF as it will be sent. */
export type PreparedFile = { bytes: Blob; sha256: string; contentType: ContentType; name?: string; thumbnail?: Blob };

/** A file whose bytes are on this device. It is plain data, and a draft that holds it keeps them from being swept. */
export type KeptFile = { sha256: string; contentType: ContentType; size: number; name?: string };

/** What a file is attached to. */
export type Target = { entryId: string } | { invoiceId: string };

export const parentIdOf = (child: { entryId?: string; invoiceId?: string }) => child.entryId || child.invoiceId || '';
