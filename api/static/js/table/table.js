// A live table: shows the events and views that its session hands it.

import { bookmark, link, reopen } from "../routes.js";
import { noteGame, notesOn } from "../saved-games.js";
import { button, fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, noticeArea, notify } from "../ui/notices.js";
import { scaled } from "../ui/pace.js";
import { beforeTheDeal, sceneOf } from "../ui/scene.js";
import { SEATS, isAlone, playerName, seatsOfKind } from "../ui/words.js";
import { seatActions } from "./actions.js";
import { Clock } from "./clock.js";
import { CpuHands } from "./cpu-hands.js";
import { showLastTrick, showMenu, showScoreSheet } from "./dialogs.js";
import { handSummary, panelFor, resultPanel } from "./panels.js";
import { rematchChoices } from "./rematch-choices.js";
import { Session } from "./session.js";
import { Stage, movesCards } from "./stage.js";
import { Turn, turnName } from "./turn.js";
import { WaitTimers, overduePanel, overdueSeats, ownTimeRuns } from "./waiting.js";

const SUMMARY_MS = 5000;
const SHORTEST_SUMMARY_MS = 3000;

const tool = (name, label, action) => button(".plain", [icon(name), label], action);

export class Table {
  #api;
  #session;
  #stage;
  #turn;
  #actions;
  #clock;
  #timers;
  #cpuHands;
  #signal;
  #resultOnShow;
  /** A key for the view on show, so that it is not drawn twice. Null while events are shown or a move is being sent. */
  #settled = null;
  #dismissSummary = () => {};
  #overlay = html("div.overlay");
  #overdue = html("div.dock");
  #prompt = html("p.prompt");
  #connection = html("p.connection", { role: "status" });
  #tools = {
    hint: tool("hint", "Hint", () => this.#showHint()),
    undo: tool("undo", "Undo", () => this.#actions.undo()),
    lastTrick: tool("trick", "Last trick", () => showLastTrick(this.#stage.scene)),
    scores: tool("sheet", "Scores", () => showScoreSheet(this.#stage.scene)),
    skip: tool("last", "Skip ahead", () => this.#skip()),
  };

  constructor(api, view, signal) {
    const session = new Session(api, view, this, signal);
    this.#api = api;
    this.#signal = signal;
    this.#session = session;
    const listeners = {
      onCard: (card) => this.#turn.choose(card),
      onMenu: () => showMenu(session.view, this.#actions),
      mustHurry: () => ownTimeRuns(session.view, session.viewReceivedAt),
    };
    this.#stage = new Stage(view, listeners, signal);
    this.#turn = new Turn(this.#stage.hand, (actions, seen) => this.#move(actions, seen));
    this.#actions = seatActions(api, session, () => session.view.status === "waiting" && this.#drawPanel(session.view));
    this.#clock = new Clock(signal);
    this.#timers = new WaitTimers(api, session, signal);
    if (seatsOfKind(view, "cpu").length === SEATS.length && !view.host) this.#cpuHands = new CpuHands(api, signal);
    this.#tools.hint.hidden = !view.seat || !view.hints;
    this.#tools.undo.hidden = !view.undo || !isAlone(view);
    this.#tools.skip.hidden = Boolean(view.seat);
    addEventListener("keydown", (event) => this.#turn.onKey(event), { signal });

    const { felt, hand, bar } = this.#stage;
    hand.element.hidden = !view.seat;
    const playArea = html(
      "div.play-area",
      {},
      felt.element,
      this.#prompt,
      this.#clock.element,
      this.#turn.element,
      this.#overdue,
    );
    const room = html("div.room", {}, playArea, hand.element, this.#overlay);
    const toolbar = html("nav.toolbar", { "aria-label": "Table tools" }, Object.values(this.#tools));
    this.element = html("div.table.live", {}, bar.element, this.#connection, room, toolbar, noticeArea());
  }

  /** With `after`, the game is played out from that `seq`. Resolves once it can have no more events. */
  async run(after) {
    const { view } = this.#session;
    const scene = sceneOf(view);
    this.#stage.draw(after === undefined ? scene : beforeTheDeal(scene));
    this.#unsettle();
    const justDealt = view.status === "active" && view.seat && !(view.seat in view.position.bids);
    if (after === undefined && justDealt && view.history.length > (notesOn(view.id).handsSeen ?? 0)) await this.#showSummary();
    await this.#session.run(after);
  }

  startAgain() {
    reopen();
    notify("The server lost the latest moves, so the game has gone back a little.");
  }

  showConnection(connected) {
    if (connected && this.#connection.textContent) notify("Connected again.");
    const text = connected ? "" : "Connection lost. Reconnecting…";
    if (this.#connection.textContent !== text) this.#connection.textContent = text;
  }

  async showEvent(event, next) {
    const { id, seat, seats } = this.#session.view;
    // A player who is choosing a move is not interrupted by someone coming or going.
    if (movesCards(event)) {
      this.#unsettle();
      if (!seats[seat]?.away) fill(this.#overlay);
    }
    if (this.#cpuHands) {
      if (event.type === "dealt") bookmark(link(["game", id], { after: event.seq - 1 }));
      event = await this.#cpuHands.reveal(event, this.#stage.scene.firstHand, () => fill(this.#prompt, "Thinking…"));
      fill(this.#prompt);
    }
    if (event.stand_in && event.seat === seat && !this.#stage.scene.seats[seat].away)
      notify("Time ran out, so a CPU moved for you.");
    await this.#stage.perform(event);
    if (event.type === "hand_scored" && next?.type !== "game_over") await this.#showSummary();
  }

  showView(view) {
    this.#clock.start(view, this.#session.viewReceivedAt);
    this.#timers.follow(view);
    const overdue = overdueSeats(view);
    const settled = [view.version, view.reserved, overdue].join("/");
    if (this.#settled === settled) return;
    this.#settled = settled;

    const playing = view.status === "active";
    const present = playing && view.seat && !view.seats[view.seat].away;
    const myTurn = present && view.legal_actions.length > 0;
    this.#stage.draw({ ...sceneOf(view), turn: playing ? view.turn : null, overdue });
    this.#drawPanel(view);
    if (view.seat && view.status === "waiting") this.#actions.dropSpentInvites();
    this.#tools.hint.disabled = !myTurn;
    this.#tools.undo.disabled = !view.can_undo;
    this.#tools.skip.disabled = true;
    bookmark(link(["game", view.id], { seat: view.seat ?? undefined }));

    fill(this.#overdue, present && !myTurn && overdue.length > 0 && overduePanel(view, this.#actions));
    if (playing && overdue.length) {
      const remedy = present ? " You can call a stand-in, or resign." : "";
      if (!myTurn) announce(`${playerName(view, view.turn)} is not moving.${remedy}`);
      else if (!isAlone(view)) notify("The others are waiting, and may call a stand-in for you.");
    }
    if (myTurn) this.#askForMove(view);
    else {
      this.#turn.end();
      document.title = "Spades";
      const awaitsPerson = playing && view.seats[view.turn].kind === "human";
      fill(this.#prompt, awaitsPerson && ["Waiting for ", html("bdi", {}, playerName(view, view.turn))]);
    }
  }

  #askForMove(view) {
    if (!this.#turn.ask(view)) return;
    const text = turnName(view);
    fill(this.#prompt, html("b", {}, text));
    announce(view.phase === "passing" ? `${text}. Pick ${view.passes_left}, then press Pass.` : `${text}.`);
    document.title = `${text} · Spades`;
    this.#offerFocus(this.#turn.control);
  }

  /** Moves the focus to what needs an answer, unless the person has put it on something else that still works. */
  #offerFocus(control) {
    if (document.querySelector("dialog[open]") || document.activeElement.matches(".bar *, .toolbar :enabled")) return;
    control?.focus({ preventScroll: true });
  }

  #drawPanel(view) {
    const offerFocus = () => this.#offerFocus(this.#overlay.querySelector(".primary"));
    if (view.status === "finished") {
      this.#resultOnShow?.abort();
      this.#resultOnShow = new AbortController();
      const choices = rematchChoices(view, offerFocus, AbortSignal.any([this.#signal, this.#resultOnShow.signal]));
      fill(this.#overlay, resultPanel(view, choices));
    } else fill(this.#overlay, panelFor(view, this.#actions));
    offerFocus();
  }

  #unsettle() {
    this.#settled = null;
    if (this.#turn.view) this.#turn.end();
    this.#clock.stop();
    fill(this.#prompt);
    fill(this.#overdue);
    this.#tools.hint.disabled = this.#tools.undo.disabled = true;
    this.#tools.skip.disabled = false;
    document.title = "Spades";
  }

  async #move(actions, seen) {
    this.#unsettle();
    if (!(await this.#session.move(actions, seen))) notify("The game had moved on, so that move was not made.");
  }

  async #showHint() {
    const asked = this.#turn.view;
    const hint = await this.#api.hint();
    if (this.#turn.isAsking(asked)) this.#turn.showHint(hint);
  }

  /** The summary waits for a player who is alone with no clock. At any other table it closes after a few seconds. */
  async #showSummary() {
    const { view } = this.#session;
    const { scene } = this.#stage;
    await new Promise((resolve) => {
      this.#dismissSummary = resolve;
      fill(this.#overlay, handSummary(scene, resolve));
      this.#offerFocus(this.#overlay.querySelector(".primary"));
      if (!isAlone(view) || view.turn_seconds)
        setTimeout(resolve, Math.max(scaled(SUMMARY_MS), view.seat ? SHORTEST_SUMMARY_MS : 0));
    });
    noteGame(view.id, { handsSeen: scene.history.length });
    fill(this.#overlay);
  }

  #skip() {
    this.#session.skipToPresent();
    this.#dismissSummary();
  }
}
