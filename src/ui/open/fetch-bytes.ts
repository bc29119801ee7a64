import { formatMegabytes, LIMITS } from '../../data/limits.ts';

/** The browser does not say why a request failed: the host may be down, or may not allow pages to read it. */
export class UnreachableError extends Error {}

export interface Progress {
  received: number;
  total: number | undefined;
}

/** Downloads without cookies, up to the limit for an archive. */
export async function fetchBytes(
  url: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Uint8Array> {
  const response = await fetch(url, { signal, credentials: 'omit' }).catch((error: unknown) => {
    throw signal.aborted
      ? error
      : new UnreachableError(`${new URL(url).host} does not allow browsers to read it, or cannot be reached.`);
  });
  if (!response.ok || !response.body) throw new Error(`${url} answered with status ${response.status}.`);
  const length = Number(response.headers.get('content-length'));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      // A compressed response grows past its announced length.
      onProgress({ received, total: received <= length ? length : undefined });
      controller.enqueue(chunk);
      if (received > LIMITS.unpackedBytes) controller.terminate();
    },
  });
  const bytes = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  if (received > LIMITS.unpackedBytes)
    throw new Error(`${url} is larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}.`);
  return bytes;
}
