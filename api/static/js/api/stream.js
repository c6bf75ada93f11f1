// Follows a game's Server-Sent Events, and reconnects for as long as it takes.
//
// This reads the stream with fetch. EventSource would hide the heartbeats, and with them the only sign that a
// connection has died silently; it also gives up for good on a 503.

import { Problem, backoffMs, send, sleep, unreachable } from "./http.js";

const SILENCE_MS = 40_000;
const WATCHDOG_MS = 2000;
const NO_MORE_EVENTS = 204;

async function readEvents(response, onChunk) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    onChunk(lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice("data:".length))));
  }
}

/** Follows one connection to its end, and resolves to its status. */
async function listen(path, { token, after, onEvents, onConnection, signal }) {
  const connection = new AbortController();
  const drop = () => connection.abort();
  signal.addEventListener("abort", drop, { signal: connection.signal });
  addEventListener("offline", drop, { signal: connection.signal });
  // By the wall clock, because timers stand still while a phone sleeps.
  let heardAt = Date.now();
  const watchdog = setInterval(() => Date.now() - heardAt > SILENCE_MS && drop(), WATCHDOG_MS);
  try {
    const response = await send("GET", `${path}?after=${after()}`, { token, signal: connection.signal });
    onConnection(true);
    if (response.status === NO_MORE_EVENTS) return response.status;
    await readEvents(response, (events) => {
      heardAt = Date.now();
      if (events.length) onEvents(events);
    });
    return response.status;
  } finally {
    clearInterval(watchdog);
    drop();
  }
}

/** `after()` gives the last `seq` that the caller has. Resolves once the game can have no more events. */
export async function follow(path, options) {
  let failures = 0;
  const onConnection = (connected) => {
    if (connected) failures = 0;
    options.onConnection(connected);
  };
  for (;;) {
    let problem;
    try {
      if ((await listen(path, { ...options, onConnection })) === NO_MORE_EVENTS) return;
    } catch (error) {
      options.signal.throwIfAborted();
      problem = error instanceof Problem ? error : unreachable();
      if (!problem.temporary) throw problem;
      onConnection(false);
    }
    await sleep(backoffMs(failures++, problem), options.signal);
  }
}
