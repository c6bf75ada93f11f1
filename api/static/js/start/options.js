// The options of a new table that are not rules of the game.

import { recall, remember } from "../storage.js";
import { checkbox, field, html, select } from "../ui/dom.js";
import { duration } from "../ui/times.js";

const CLOCK_SECONDS = [0, 20, 30, 60, 300];

/** The last choice, as part of a new game's body. */
export const tableOptions = () => recall("table-options", { hints: true });

export function tableOptionFields() {
  const { turn_seconds = 0, hints } = tableOptions();
  const clocks = Object.fromEntries(CLOCK_SECONDS.map((seconds) => [seconds, seconds ? duration(seconds) : "None"]));
  const clock = select("turn_seconds", clocks, turn_seconds);
  const allowHints = checkbox("Allow hints", "hints", hints);
  const onchange = () =>
    remember("table-options", { turn_seconds: Number(clock.value) || undefined, hints: allowHints.control.checked });
  return html("div.fields", { onchange }, field("Turn clock", clock), allowHints);
}
