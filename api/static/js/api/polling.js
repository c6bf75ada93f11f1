const POLL_MS = 4000;

/**
 * Calls `refresh` now and every few seconds until `signal` aborts, never twice at once.
 * It rests while the page is hidden, and starts again as soon as the page is shown.
 */
export function keepCurrent(refresh, signal) {
  let running = false;
  async function run() {
    if (running || document.hidden) return;
    running = true;
    try {
      await refresh();
    } finally {
      running = false;
    }
  }
  const timer = setInterval(run, POLL_MS);
  signal?.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", run, { signal });
  run();
}
