// Keeps one table in step with the server.
//
// Events say what to animate, and the view says what is true. Events are shown one at a time in `seq` order, from
// whichever source brings them first; once none is left, the table is drawn from the view of that same version.

import { persist } from "../api/http.js";

// Further behind than this, as after a phone has slept, the table jumps to the present.
const LONGEST_BACKLOG = 40;

/** Whether two views put the same choice to the same seat. Players may have come or gone in between. */
export const sameDecision = (one, other) =>
  one.turn === other.turn && JSON.stringify(one.position) === JSON.stringify(other.position);

export class Session {
  /** The newest view, which may be ahead of what is on screen. */
  view;
  viewReceivedAt = Date.now();
  #api;
  #display;
  #signal;
  #queue = [];
  #received = 0;
  #showing = false;
  #moving = false;
  #showsEverything = false;
  #skipping = false;
  #streaming = true;

  /** `display` has `showEvent(event, next)`, which may be slow, `showView(view)`, `showConnection(connected)` and
   * `startAgain()`. */
  constructor(api, view, display, signal) {
    this.view = view;
    this.#api = api;
    this.#display = display;
    this.#signal = signal;
  }

  /** With `after`, everything since that `seq` is played out first, however much it is. */
  run(after) {
    this.#showsEverything = after !== undefined;
    this.#received = Math.min(after ?? Infinity, this.view.version);
    this.#catchUp();
    let connections = 0;
    return this.#api.follow({
      signal: this.#signal,
      after: () => this.#received,
      onEvents: (events) => this.#receive(events),
      onConnection: (connected) => {
        if (connected && connections++) this.refresh();
        this.#streaming = connected;
        this.#display.showConnection(connected);
      },
    });
  }

  skipToPresent() {
    this.#showsEverything = false;
    this.#skipping = true;
  }

  /** Makes the moves that were chosen from the view `seen`, in order. False if the game had gone past that choice. */
  async move(actions, seen) {
    this.#moving = true;
    try {
      for (const action of actions) seen &&= await this.#send(action, seen);
      return Boolean(seen);
    } finally {
      this.#moving = false;
      this.#catchUp();
    }
  }

  /** Resolves to the view after the move, which holds the CPUs' replies too, or to null if the move was too late. */
  async #send(action, seen) {
    try {
      // Safe to repeat: the server knows a move that it has already applied by its version.
      const answer = await this.#persist(() => this.#api.act(action, seen.version));
      this.#take(answer);
      return answer.view;
    } catch (error) {
      const current = await this.#recover(error);
      return current.version > seen.version && sameDecision(seen, current) ? this.#send(action, current) : null;
    }
  }

  /** Runs a request that changes the game, and shows the outcome. If the game had moved on, shows that. */
  async change(request) {
    try {
      this.#take(await request());
    } catch (error) {
      await this.#recover(error);
    } finally {
      this.#catchUp();
    }
  }

  /** Fetches the view, for what can change with no event: a deadline after an outage, or moves lost in a failover. */
  async refresh() {
    const known = Math.max(this.view.version, this.#received);
    const view = await this.#persist(this.#api.view);
    // A fresh view is older than what is known only if a failover of the server's storage lost the latest moves.
    if (view.version < known) this.#display.startAgain();
    this.#adopt(view);
    this.#catchUp();
  }

  /** Takes the current view from a `stale_version`, and throws any other error. */
  async #recover(error) {
    if (error.code !== "stale_version") throw error;
    const { view } = error.body;
    if (view.version < this.view.version) await this.refresh();
    this.#signal.throwIfAborted();
    this.#adopt(view);
    return view;
  }

  #take({ view, events = [] }) {
    this.#adopt(view);
    this.#enqueue(events);
  }

  #adopt(view) {
    if (view.version < this.view.version) return;
    this.view = view;
    this.viewReceivedAt = Date.now();
  }

  #enqueue(events) {
    for (const event of events) {
      if (event.seq !== this.#received + 1) continue;
      this.#received = event.seq;
      this.#queue.push(event);
      // There is nothing to animate in an undo: the view tells where it leads.
      if (event.type === "undone") this.skipToPresent();
    }
  }

  #receive(events) {
    this.#enqueue(events);
    this.#catchUp();
  }

  async #persist(request) {
    const answer = await persist(request, this.#signal, () => this.#display.showConnection(false));
    this.#display.showConnection(this.#streaming);
    return answer;
  }

  async #catchUp() {
    if (this.#showing) return;
    this.#showing = true;
    try {
      // The answer to a move brings the view, so none is fetched or drawn while one is on its way.
      while (this.#queue.length || (!this.#moving && this.view.version !== this.#received)) await this.#step();
      this.#signal.throwIfAborted();
      if (this.#moving) return;
      this.#skipping = false;
      this.#display.showView(this.view);
    } finally {
      this.#showing = false;
    }
  }

  async #step() {
    if (this.#queue.length > LONGEST_BACKLOG && !this.#showsEverything) this.skipToPresent();
    if (this.#skipping) {
      this.#queue = [];
      this.#received = Math.max(this.#received, this.view.version);
    }
    if (this.#queue.length) await this.#display.showEvent(this.#queue.shift(), this.#queue[0]);
    else if (this.view.version < this.#received) this.#adopt(await this.#persist(this.#api.view));
    else if (this.view.version > this.#received) {
      this.#enqueue((await this.#persist(() => this.#api.events(this.#received))).events);
    }
  }
}
