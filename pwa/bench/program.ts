import { spawn, type SpawnOptions } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';

const START_WITHIN_MS = 120_000;

interface Program {
  /** The end of what it has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** A developer's own database and settings must never reach a benchmark. */
export const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(DATABASE_URL|PG|BAHI_(?!PG|POSTGRES_BIN))/.test(name)),
);

// A signal skips "exit" listeners, which are what stop the servers.
process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));

function launch(command: string, args: string[], options: SpawnOptions) {
  const child = spawn(command, args, { env: CLEAN_ENV, stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  const keep = (text: unknown) => (output = (output + String(text)).slice(-16_000));
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', keep);
  child.on('error', (error) => keep(error.message));
  const end = () => void child.kill('SIGTERM');
  process.on('exit', end);
  const ended = new Promise<number | null>((resolve) => child.on('close', resolve)).finally(() =>
    process.off('exit', end),
  );
  return { output: () => output, end, ended };
}

/** Runs a program to its end, and gives what it printed. */
export async function runProgram(command: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  const { output, ended } = launch(command, args, options);
  if ((await ended) !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${output()}`);
  return output();
}

const answers = (url: string) =>
  fetch(url, { signal: AbortSignal.timeout(5000) }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Starts a server and waits until `readyUrl` answers. It ends with this process at the latest. */
export async function startProgram(
  command: string,
  args: string[],
  readyUrl: string,
  options: SpawnOptions = {},
): Promise<Program> {
  if (await answers(readyUrl)) throw new Error(`Another server already answers at ${readyUrl}. Stop it first.`);
  const { output, end, ended } = launch(command, args, options);
  let running = true;
  void ended.then(() => (running = false));
  async function stop() {
    end();
    await ended;
  }

  const deadline = Date.now() + START_WITHIN_MS;
  while (!(await answers(readyUrl))) {
    if (!running || Date.now() > deadline) {
      await stop();
      throw new Error(`${command} did not start:\n${output()}`);
    }
    await pause(100);
  }
  return { output, stop };
}
