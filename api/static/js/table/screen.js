// A live table, for a player or a spectator.

import { gameApi } from "../api/games.js";
import { persist, sleep } from "../api/http.js";
import { bookmark, link } from "../routes.js";
import { savedSeat } from "../storage.js";
import { withCards } from "../ui/cards.js";
import { button, fill, html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, notify, notifyOfRetry } from "../ui/notices.js";
import { scaled } from "../ui/pace.js";
import { beforeTheDeal, sceneOf } from "../ui/scene.js";
import { SEATS, actionPhrase, capitalised, playerName } from "../ui/words.js";
import { seatActions } from "./actions.js";
import { bidPicker } from "./bid-picker.js";
import { Clock } from "./clock.js";
import { showLastTrick, showMenu, showScoreSheet } from "./dialogs.js";
import { handSummary, panelFor } from "./panels.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";

const SUMMARY_MS = 5000;
const CPU_HAND_POLL_MS = 700;
const PLAY_GOES_ON = new Set(["dealt", "bid", "played"]);

const tool = (name, label, action) => button(".plain", [icon(name), label], action);
const humans = (view) => SEATS.filter((seat) => view.seats[seat].kind !== "cpu");

class Table {
  #api;
  #signal;
  #session;
  #stage;
  #actions;
  #clock;
  /** The version whose view is on show; null while events are, or a move is on its way. */
  #settledAt = null;
  #dismissSummary = () => {};
  #overlay = html("div.overlay");
  #dock = html("div.dock");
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
    this.#api = api;
    this.#signal = signal;
    this.#session = new Session(api, view, this, signal);
    const onPlay = (card) => this.#act({ type: "play", card });
    const onMenu = () => showMenu(this.#session.view, this.#actions);
    this.#stage = new Stage(view, { onPlay, onMenu }, signal);
    this.#actions = seatActions(api, this.#session, () => this.#drawPanel(this.#session.view));
    this.#clock = new Clock(signal);
    this.#tools.hint.hidden = !view.seat || !view.hints;
    this.#tools.undo.hidden = !view.seat || humans(view).length > 1;
    this.#tools.skip.hidden = Boolean(view.seat);
  }

  startAgain() {
    dispatchEvent(new HashChangeEvent("hashchange"));
    notify("The server lost the latest moves, so the game has gone back a little.");
  }

  run(root, after) {
    const { felt, hand, bar } = this.#stage;
    const overFelt = [this.#prompt, this.#clock.element, this.#dock, this.#connection];
    const playArea = html("div.play-area", {}, felt.element, overFelt);
    const toolbar = html("nav.toolbar", { "aria-label": "Table tools" }, Object.values(this.#tools));
    hand.element.hidden = !this.#session.view.seat;
    fill(root, html("div.table", {}, bar.element, html("div.room", {}, playArea, hand.element, this.#overlay), toolbar));
    const scene = sceneOf(this.#session.view);
    this.#stage.draw(after === undefined ? scene : beforeTheDeal(scene));
    return this.#session.run(after);
  }

  showConnection(connected) {
    if (connected && this.#connection.textContent) notify("Connected again.");
    const text = connected ? "" : "Connection lost. Reconnecting…";
    if (this.#connection.textContent !== text) this.#connection.textContent = text;
  }

  async showEvent(event, next) {
    const { view } = this.#session;
    this.#unsettle();
    if (PLAY_GOES_ON.has(event.type) && !view.seats[view.seat]?.away) fill(this.#overlay);
    if (event.type === "dealt" && !humans(view).length) {
      bookmark(link(["game", view.id], { after: event.seq - 1 }));
      event = { ...event, hands: await this.#finishedDeal(event.hand_number) };
    }
    if (event.stand_in && event.seat === view.seat && !this.#stage.scene.seats[view.seat].away) {
      notify("Time ran out, so a CPU moved for you.");
    }
    await this.#stage.perform(event);
    if (event.type === "hand_scored" && next?.type !== "game_over") await this.#showSummary(view);
  }

  showView(view) {
    if (this.#settledAt === view.version) return;
    this.#unsettle();
    this.#settledAt = view.version;
    const playing = view.status === "active";
    const legal = playing && !view.seats[view.seat]?.away ? view.legal_actions : [];
    const bids = legal.filter(({ type }) => type === "bid").map(({ bid }) => bid);
    const cards = legal.filter(({ type }) => type === "play").map(({ card }) => card);
    this.#stage.draw({ ...sceneOf(view), turn: playing ? view.turn : null }, cards);
    this.#drawPanel(view);
    this.#clock.start(view, this.#session.viewReceivedAt);
    this.#tools.hint.disabled = !legal.length;
    this.#tools.undo.disabled = !view.can_undo;
    this.#tools.skip.disabled = true;
    bookmark(link(["game", view.id], { seat: view.seat ?? undefined }));

    if (bids.length) fill(this.#dock, bidPicker(view, bids, (bid) => this.#act({ type: "bid", bid })));
    if (legal.length) this.#askForMove(view);
    else if (playing && view.seats[view.turn].kind === "human") {
      fill(this.#prompt, "Waiting for ", html("bdi", {}, playerName(view, view.turn)));
    }
  }

  #askForMove(view) {
    const leading = view.trick?.leader === view.seat;
    const text = view.phase === "bidding" ? "Your bid" : leading ? "Your lead" : "Your turn";
    fill(this.#prompt, html("b", {}, text));
    announce(`${text}.`);
    document.title = `${text} · Spades`;
    this.#offerFocus(".bids :enabled, .hand [tabindex='0']");
  }

  /** Moves the focus to what needs an answer, unless the person has put it on something else that still works. */
  #offerFocus(selector) {
    if (document.querySelector("dialog[open]") || document.activeElement.matches(".bar *, .toolbar :enabled")) return;
    document.querySelector(selector)?.focus({ preventScroll: true });
  }

  #drawPanel(view) {
    fill(this.#overlay, panelFor(view, this.#actions));
    this.#offerFocus(".overlay .primary");
  }

  #unsettle() {
    this.#settledAt = null;
    this.#clock.stop();
    fill(this.#prompt);
    fill(this.#dock);
    this.#tools.hint.disabled = this.#tools.undo.disabled = true;
    this.#tools.skip.disabled = false;
    document.title = "Spades";
  }

  async #act(action) {
    this.#unsettle();
    this.#stage.draw(this.#stage.scene);
    this.#stage.hand.mark(action.card, "sent");
    await this.#session.act(action);
  }

  async #showHint() {
    const version = this.#settledAt;
    const { action, reason } = await this.#api.hint();
    if (version !== this.#settledAt) return;
    const advice = `${capitalised(actionPhrase(action))}.`;
    this.#dock.querySelector(".hint")?.remove();
    this.#dock.prepend(html("p.hint", {}, html("b", {}, advice), " ", withCards(reason.text)));
    announce(`Hint: ${advice} ${reason.text}`);
    this.#stage.hand.mark(action.card, "suggested");
    const choice = this.#dock.querySelector(`[value="${action.bid}"]`);
    choice?.click();
    if (choice) choice.focus();
    else this.#stage.hand.focus(action.card);
  }

  /** A player alone with no clock goes on when they choose to. Nobody else may hold the table up. */
  async #showSummary(view) {
    const unhurried = view.seat && humans(view).length === 1 && !view.turn_seconds;
    await new Promise((resolve) => {
      this.#dismissSummary = resolve;
      fill(this.#overlay, handSummary(this.#stage.scene, resolve));
      this.#offerFocus(".overlay .primary");
      if (!unhurried) setTimeout(resolve, scaled(SUMMARY_MS));
    });
    fill(this.#overlay);
  }

  /** Four CPUs finish a hand long before it has been shown, so its replay can turn their cards face up. */
  async #finishedDeal(handNumber) {
    for (;;) {
      const { hands } = await persist(this.#api.replay, this.#signal, notifyOfRetry);
      fill(this.#prompt, !hands[handNumber - 1] && "Thinking…");
      if (hands[handNumber - 1]) return hands[handNumber - 1].deal;
      await sleep(CPU_HAND_POLL_MS, this.#signal);
    }
  }

  #skip() {
    this.#session.skipToPresent();
    this.#dismissSummary();
  }
}

export async function tableScreen(root, { id, query, signal }) {
  const api = gameApi(id, savedSeat(id, query.seat)?.token);
  const view = await persist(api.view, signal, () => fill(root, html("p.loading", { role: "status" }, "Connecting…")));
  await new Table(api, view, signal).run(root, /^\d+$/.test(query.after) ? Number(query.after) : undefined);
}
