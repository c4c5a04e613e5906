import path from 'node:path';

/** A folder for each release, with what that release stored and sent. Every later one must open them. */
export const RELEASES = path.join(import.meta.dirname, 'releases');

export const filesIn = (folder: string) => ({
  dump: path.join(folder, 'database.dump'),
  device: path.join(folder, 'device.v8'),
  requests: path.join(folder, 'requests.json'),
  backup: path.join(folder, 'backup.csv'),
  expected: path.join(folder, 'expected.json'),
  // 0.1.0 has none of these.
  fullBackup: path.join(folder, 'backup.zip'),
  deviceBackup: path.join(folder, 'device-backup.csv'),
  rows: path.join(folder, 'rows.json'),
  localStorage: path.join(folder, 'local-storage.json'),
  revocations: path.join(folder, 'revocations.txt'),
  handedOut: path.join(folder, 'handed-out.json'),
});
