import type { Reply, Route } from '../../../../sync/contract/api';
import type { HttpReply } from '../../../../sync/client/ports';
import { BahiError } from '../../ledger/bahi-error';
import { answerIn, API, handleTokenReply, methodAndPath, type Call, type IsAnswer } from './http';

type Watch = { onSent: (share: number) => void; signal?: AbortSignal };

/** Sends a form as `call` would, but by XMLHttpRequest, since fetch cannot tell how much of it has gone. */
export async function upload<R extends Route>(
  call: Call<R> & { body: FormData },
  isAnswer: IsAnswer<R>,
  { onSent, signal }: Watch,
): Promise<Reply<R>> {
  const { method, path } = methodAndPath(call);
  const { body, credentials, timeoutMs = 0 } = call;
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
