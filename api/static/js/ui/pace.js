// CPUs move at once on the server. The client sets the pace at which people see it.

import { recall, remember } from "../storage.js";
import { segments } from "./dom.js";

const SPEEDS = { relaxed: "Relaxed", normal: "Normal", fast: "Fast", instant: "Instant" };
const TIME_SCALES = { relaxed: 1.7, normal: 1, fast: 0.45, instant: 0 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How long a table takes to show one move at the slowest speed, rounded up. A turn clock allows for it. */
export const SLOWEST_MOVE_SECONDS = 1.25;

const speed = () => recall("speed", "normal");

export const scaled = (ms) => (document.hidden ? 0 : ms * TIME_SCALES[speed()]);

export function speedPicker() {
  return segments("Speed of play", "speed", SPEEDS, speed(), (chosen) => remember("speed", chosen));
}

/** With reduced motion nothing moves, though the pauses between cards stay. */
export function animate(element, keyframes, ms, { delay = 0, fill = "backwards" } = {}) {
  if (reducedMotion.matches || !scaled(ms)) return;
  element.animate(keyframes, { duration: scaled(ms), delay: scaled(delay), easing: "cubic-bezier(.2,.7,.3,1)", fill });
}

/** The `translate` that would carry the middle of `element` to the middle of the rectangle `target`. */
export function offsetTo(element, target) {
  const own = element.getBoundingClientRect();
  const x = target.x + target.width / 2 - own.x - own.width / 2;
  const y = target.y + target.height / 2 - own.y - own.height / 2;
  return `${x}px ${y}px`;
}
