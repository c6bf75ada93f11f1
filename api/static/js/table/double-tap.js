// At Instant speed the next choice is on screen before a double tap's second half lands, and would take it.

import { html } from "../ui/dom.js";

const DOUBLE_TAP_MS = 450;

/** After a button in `area` is tapped, covers that spot for a moment. Taps elsewhere, and keys, work at once. */
export function absorbDoubleTaps(area) {
  const cover = (event) => {
    if (!event.detail || !event.target.closest("button")) return;
    const keepFocus = (press) => press.preventDefault();
    const spot = html("div.tapped", { "--x": `${event.clientX}px`, "--y": `${event.clientY}px`, onmousedown: keepFocus });
    document.body.append(spot);
    setTimeout(() => spot.remove(), DOUBLE_TAP_MS);
  };
  area.addEventListener("click", cover, { capture: true });
}
