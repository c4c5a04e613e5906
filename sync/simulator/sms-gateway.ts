import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Stands in for SMS Gateway for Android, with one phone that sends at once. It hangs up on a silent caller. */
export async function startGateway(): Promise<{ address: string; close: () => void }> {
  const queued = new Set<string>();
  const server = createServer((request, reply) => {
    let body = '';
    request.setEncoding('utf8').on('data', (part: string) => (body += part));
    request.on('end', () => {
      if (request.url === '/devices') return reply.end('[{"id":"phone"}]');
      if (request.method === 'GET')
        return reply.writeHead(queued.has(request.url!) ? 200 : 404).end('{"state":"Sent"}');
      queued.add(`/messages/${(JSON.parse(body) as { id: string }).id}`);
      return reply.writeHead(202).end('{"state":"Pending"}');
    });
  });
  await once(server.listen(0, '127.0.0.1').setTimeout(500).unref(), 'listening');
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}
