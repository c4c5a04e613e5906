import type { HttpReply } from '../../../../sync/client/ports';
import { BahiError } from '../../ledger/bahi-error';
import { answerIn, API, handleTokenReply, type Call } from './http';

type Watch = { onSent: (share: number) => void; signal?: AbortSignal };

/** Sends a form as `call` would, but by XMLHttpRequest, since fetch cannot tell how much of it has gone. */
export async function upload<T>(
  { method, path, body, credentials, timeoutMs = 0 }: Call & { body: FormData },
  isAnswer: (body: Partial<T>) => unknown,
  { onSent, signal }: Watch,
): Promise<T> {
  const token = credentials?.token();
  const request = new XMLHttpRequest();
  request.open(method, API + path);
  request.timeout = timeoutMs;
  if (token) request.setRequestHeader('Authorization', `Bearer ${token}`);
  request.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
  signal?.addEventListener('abort', () => request.abort());

  const reply = await new Promise<HttpReply>((resolve, reject) => {
    request.ontimeout = () => reject(new BahiError('timeout'));
    request.onerror = request.onabort = () => reject(new BahiError('offline'));
    request.onload = () =>
      resolve({
        status: request.status,
        text: request.responseText,
        retryAfter: request.getResponseHeader('Retry-After'),
      });
    request.send(body);
  });
  if (token) await handleTokenReply(credentials, token, reply.status, request.getResponseHeader('X-Renewed-Token'));
  return answerIn(reply, isAnswer);
}
