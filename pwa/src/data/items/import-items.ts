import type { Schema } from '../../../../sync/contract/api';
import { BahiError } from '../../ledger/bahi-error';
import { upload } from '../http/upload';
import { importRequest } from '../imports';
import { syncNow } from '../sync/start-sync';

export type ItemMapping = Required<Schema<'ItemMapping'>>;
export type ItemImport = Schema<'ItemImport'>;
export type ColumnRole = Schema<'ItemColumnRole'>;

/** A file that cannot be used as it stands gives a report with a `stop`. */
export async function importItems(
  file: File,
  mapping: ItemMapping,
  { dryRun, signal }: { dryRun: boolean; signal?: AbortSignal },
): Promise<ItemImport> {
  try {
    const request = importRequest('POST /items/import', file, mapping, dryRun);
    return await upload(request, ({ columns }) => columns, { onSent: () => {}, signal });
  } catch (error) {
    if (error instanceof BahiError && error.code === 'import_unclear' && error.details)
      return error.details as ItemImport;
    throw error;
  } finally {
    // Even an import whose answer was lost may have happened.
    if (!dryRun) syncNow();
  }
}
