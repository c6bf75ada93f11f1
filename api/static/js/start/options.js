// The options of a new table that are not rules of the game: the turn clock and hints.

import { recall, remember } from "../storage.js";
import { checkbox, field, html, select } from "../ui/dom.js";
import { duration } from "../ui/times.js";

const CLOCK_SECONDS = [0, 20, 30, 60, 300];
const CLOCK_LABELS = Object.fromEntries(CLOCK_SECONDS.map((seconds) => [seconds, seconds ? duration(seconds) : "None"]));
const DEFAULTS = { hints: true };

export class TableOptions {
  #clock = select("turn_seconds", CLOCK_LABELS);
  #hints = checkbox("Allow hints", "hints");
  element = html("div.fields", {}, field("Turn clock", this.#clock), this.#hints);

  constructor() {
    this.#show(recall("table-options", DEFAULTS));
  }

  /** As part of a new game's body. */
  get value() {
    return { turn_seconds: Number(this.#clock.value) || undefined, hints: this.#hints.control.checked };
  }

  /** What differs from the defaults, in a few words each. */
  get changes() {
    const { turn_seconds, hints } = this.value;
    return [turn_seconds && `${duration(turn_seconds)} a move`, !hints && "no hints"].filter(Boolean);
  }

  reset() {
    this.#show(DEFAULTS);
  }

  save() {
    remember("table-options", this.value);
  }

  #show({ turn_seconds = 0, hints }) {
    this.#clock.value = turn_seconds;
    this.#hints.control.checked = hints;
  }
}
