// Steps through a game's finished hands. The server gives the state at each step, so nothing is worked out here.

import { gameApi, viewAsAllowed } from "../api/games.js";
import { persist } from "../api/http.js";
import { bookmark, link, shareable } from "../routes.js";
import { savedSeat } from "../saved-games.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, html } from "../ui/dom.js";
import { Felt } from "../ui/felt.js";
import { ruleList } from "../ui/house-rules.js";
import { icon } from "../ui/icons.js";
import { notify, notifyOfRetry } from "../ui/notices.js";
import { scaled, speedPicker } from "../ui/pace.js";
import { sceneOf } from "../ui/scene.js";
import { handScore, placesList } from "../ui/score-sheet.js";
import { linkBox } from "../ui/share.js";
import { outcome } from "../ui/sides.js";
import { TopBar } from "../ui/top-bar.js";
import { caption } from "./caption.js";
import { scoreChart } from "./chart.js";
import { Timeline } from "./cursor.js";
import { dealsPanel } from "./deals.js";
import { exportButtons, importButton } from "./files.js";
import { playOnFrom } from "./play-on.js";
import { Review } from "./review.js";
import { MoveValues } from "./values.js";
import { isFault, verdict } from "./verdict.js";

const AUTOPLAY_MS = 900;
const FASTEST_AUTOPLAY_MS = 150;
const CONTROLS = [
  { unit: "hand", direction: -1, symbol: "first", key: "PageUp" },
  { unit: "trick", direction: -1, symbol: "backTwice", key: "Shift+ArrowLeft" },
  { unit: "card", direction: -1, symbol: "back", key: "ArrowLeft" },
  { unit: "card", direction: 1, symbol: "forward", key: "ArrowRight" },
  { unit: "trick", direction: 1, symbol: "forwardTwice", key: "Shift+ArrowRight" },
  { unit: "hand", direction: 1, symbol: "last", key: "PageDown" },
];

class Viewer {
  #api;
  #replay;
  #history;
  #table;
  #signal;
  #timeline;
  #review;
  #values;
  #place;
  #states = new Map();
  #loading = false;
  #autoplay = null;
  #felt = new Felt();
  #bar;
  #caption = html("div.caption", { "aria-live": "polite" });
  #scorePanel = html("section.panel.stack", { "aria-label": "Score by hand" });
  #playButton = button(".primary", icon("play"), () => this.#toggleAutoplay(), { "aria-label": "Play" });
  #slider = html("input", {
    type: "range",
    "aria-label": "Place in this hand",
    oninput: () => this.goTo(this.#place.hand, this.#slider.valueAsNumber),
  });
  #playOnButton = button("", "Play on from here", () => this.#playOn());

  constructor(api, replay, { history, status }, signal) {
    this.#api = api;
    this.#replay = replay;
    this.#history = history;
    this.#signal = signal;
    this.#bar = new TopBar("Replay", { symbol: "share", label: "Share or save", action: () => this.#share() });
    this.#table = { seat: null, seats: replay.seats, scores: replay.scores };
    this.#timeline = new Timeline(replay);
    this.#review = new Review(api, { ...this.#table, status }, this.#timeline, this, signal);
    this.#values = new MoveValues(this.#table, signal);
  }

  run(root, query) {
    const steps = CONTROLS.map(({ unit, direction, symbol, key }) => {
      const label = `${direction > 0 ? "Next" : "Previous"} ${unit}`;
      const attributes = { "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key})`, "data-quick-taps": true };
      return button("", [icon(symbol), html("small", {}, unit)], () => this.#move(unit, direction), attributes);
    });
    steps.splice(steps.length / 2, 0, this.#playButton);
    const controls = html("nav.transport", { "aria-label": "Replay controls" }, this.#slider, html("div", {}, steps));
    const board = html(
      "div.table",
      {},
      this.#bar.element,
      html("div.play-area", {}, this.#felt.element),
      this.#caption,
      controls,
    );
    const position = html("section.panel.stack", { "aria-label": "This position" }, this.#playOnButton, this.#values.element);
    const panels = [position, this.#review.element, this.#scorePanel, dealsPanel(this.#replay)];
    fill(root, html("div.replay", {}, board, html("aside.stack", {}, panels)));
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#signal });
    // Autoplay pauses when a dialog opens, which is noticed by the dialog taking the focus.
    addEventListener("focusin", ({ target }) => target.closest("dialog") && this.#setAutoplay(false), { signal: this.#signal });
    this.#signal.addEventListener("abort", () => this.#setAutoplay(false));
    document.title = "Replay · Spades";
    this.goTo(query.hand, query.step);
    if (query.review) this.#review.start();
  }

  /** A jump by the person, which pauses autoplay. */
  goTo(hand, step) {
    this.#setAutoplay(false);
    this.#show(this.#timeline.nearest(hand, step));
  }

  #show(place) {
    this.#place = place;
    this.#slider.max = this.#timeline.lastStep(place.hand);
    this.#slider.value = this.#place.step;
    this.redraw();
  }

  get #key() {
    return `${this.#place.hand}/${this.#place.step}`;
  }

  /** One request at a time: while it is out, a held key may move the place on, and only the latest is drawn. */
  async redraw() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (!this.#states.has(this.#key)) {
        const { hand, step } = this.#place;
        const request = () => this.#api.replayStep(hand, step);
        this.#states.set(this.#key, await persist(request, this.#signal, () => notify("Reconnecting…")));
      }
      this.#draw(this.#states.get(this.#key));
    } finally {
      this.#loading = false;
    }
  }

  #draw(state) {
    const { hand, step } = this.#place;
    const move = this.#review.moveAt(hand, step);
    const faulty = move && isFault(move);
    const scene = sceneOf({ ...state, ...this.#table });
    // The server clears a trick as its fourth card is played, so the finished trick is put back on show.
    // Not where the next lead is a mistake, though: the marked card would seem to belong to that trick.
    const finished = !faulty && !Object.keys(scene.trick).length && state.last_trick;
    this.#felt.draw(finished ? { ...scene, trick: finished.cards, trickWinner: finished.winner } : scene);
    this.#bar.draw(scene);

    fill(this.#caption, caption(state, step, this.#timeline.hand(hand), this.#table), move && verdict(move, this.#table));
    if (faulty) {
      this.#felt.mark(move.action.card, "faulty");
      this.#felt.mark(move.best.card, "better");
    }
    this.#playOnButton.disabled = !state.turn;
    this.#values.draw(this.#key, state, Boolean(this.#autoplay));
    this.#review.drawPlace(this.#place);
    this.#drawScores(hand);
    bookmark(this.#link());
  }

  #drawScores(hand) {
    const { winner, end_reason, places } = this.#replay;
    fill(
      this.#scorePanel,
      html("h2", {}, end_reason ? outcome(this.#table, winner) : "The score so far"),
      places && placesList(places, this.#table),
      scoreChart(this.#replay, hand, (number) => this.goTo(number, 0)),
      handScore(`Hand ${hand}`, this.#history[hand - this.#timeline.first], this.#table),
    );
  }

  #link() {
    return link(["replay", this.#replay.id], { ...this.#place, review: this.#review.wanted ? 1 : undefined });
  }

  #move(unit, direction) {
    const { hand, step } = this.#timeline.moved(this.#place, unit, direction);
    this.goTo(hand, step);
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    if (event.target.matches("select")) return;
    const control = CONTROLS.find(({ key }) => key === (event.shiftKey ? "Shift+" : "") + event.key);
    if (!control) return;
    event.preventDefault();
    this.#move(control.unit, control.direction);
  }

  #toggleAutoplay() {
    this.#setAutoplay(!this.#autoplay);
    this.redraw();
  }

  #setAutoplay(playing) {
    clearTimeout(this.#autoplay);
    this.#autoplay = null;
    fill(this.#playButton, icon(playing ? "pause" : "play")).ariaLabel = playing ? "Pause" : "Play";
    if (playing) this.#autoplayStep();
  }

  #autoplayStep() {
    this.#autoplay = setTimeout(() => this.#autoplayStep(), Math.max(scaled(AUTOPLAY_MS), FASTEST_AUTOPLAY_MS));
    this.#show(this.#timeline.moved(this.#place, "card", 1));
    if (this.#timeline.isEnd(this.#place)) this.#setAutoplay(false);
  }

  async #playOn() {
    this.#setAutoplay(false);
    const { hand, step } = this.#place;
    await playOnFrom(this.#states.get(this.#key) ?? (await this.#api.replayStep(hand, step)), this.#replay);
  }

  #share() {
    openDialog(
      "Share or save",
      html("div.field", {}, html("span", {}, "A link to this moment"), linkBox("Link to this moment", shareable(this.#link()))),
      html("div.row", {}, exportButtons(this.#api, this.#replay), importButton("")),
      speedPicker(),
      html("details", {}, html("summary", {}, "House rules"), ruleList(this.#replay.rules)),
    );
  }
}

export async function replayScreen(root, { id, query, signal }) {
  // A contest's game is shown only to its own players until the contest closes.
  const token = savedSeat(id)?.token;
  const view = await persist(() => viewAsAllowed(id, token), signal, notifyOfRetry);
  const api = gameApi(id, view.seat && token);
  const replay = await persist(api.replay, signal, notifyOfRetry);
  if (!replay.hands.length) throw new Error("A replay shows finished hands, and this game has none yet.");
  new Viewer(api, replay, view, signal).run(root, query);
}
