// One way to call the API: JSON in, JSON out, and a `Problem` for everything else.

const TIMEOUT_MS = 15_000;
const LONGEST_BACKOFF_MS = 8000;

/** An RFC 9457 answer, or the code `unreachable` when no answer came. */
export class Problem extends Error {
  name = "Problem";

  constructor(status, body, retryAfterSeconds = 0) {
    super(body.detail);
    Object.assign(this, { status, body, code: body.code, retryAfterSeconds });
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const unreachable = () => new Problem(0, { code: "unreachable", detail: "The server cannot be reached." });

async function problemFrom(response) {
  // A proxy in front of the service may answer with a page of its own.
  const body = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  return new Problem(response.status, body, Number(response.headers.get("Retry-After")) || 0);
}

/** Resolves to a successful `Response`. `body` is an object, or a file of JSON. */
export async function send(method, path, { body, token, headers, signal }) {
  const request = { method, signal, cache: "no-store", headers: { ...headers } };
  if (token) request.headers.Authorization = `Bearer ${token}`;
  if (body !== undefined) {
    request.headers["Content-Type"] = "application/json";
    request.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  const response = await fetch(path, request).catch(() => {
    throw unreachable();
  });
  if (!response.ok) throw await problemFrom(response);
  return response;
}

export async function call(method, path, { read = "json", ...options } = {}) {
  const response = await send(method, path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response[read]().catch(() => {
    throw unreachable();
  });
}

/** Rejects as soon as `signal` aborts, which is how a screen's loops end when it is left. */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal.addEventListener("abort", stop, { once: true });
    setTimeout(() => {
      signal.removeEventListener("abort", stop);
      resolve();
    }, ms);
  });
}

/** Doubles with each failure, with jitter so that clients do not all return to a restarted server at once. */
export function backoffMs(failures, problem) {
  const ms = Math.min(500 * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
  return Math.max(ms, 1000 * (problem?.retryAfterSeconds ?? 0));
}

/** Repeats a request until it succeeds or is refused for good. Only for requests that are safe to repeat. */
export async function persist(request, signal, onTrouble) {
  for (let failures = 0; ; failures++) {
    try {
      const answer = await request();
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      signal.throwIfAborted();
      if (!error.temporary) throw error;
      onTrouble(error);
      await sleep(backoffMs(failures, error), signal);
    }
  }
}
