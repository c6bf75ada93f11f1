// Makes a double tap one action, on every screen.
//
// By the time the second tap lands, the first may have put something else under the finger, such as a card to play.
// Taps are compared by the events' own times, which come from the device and so stay true while the page is busy.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 36;

// Controls in which quick taps are meant: stepping through a replay, or correcting a choice to the one beside it.
const TAKES_QUICK_TAPS = "[data-quick-taps]";

function inOneQuickControl(one, other) {
  const control = one.closest(TAKES_QUICK_TAPS);
  return control !== null && control === other.closest(TAKES_QUICK_TAPS);
}

function cancel(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreDoubleTaps() {
  let lastClick;
  let tapBefore;
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });

  /** `detail` counts the clicks of a run, but not in every browser on a touch screen, so time and place count too. */
  function isSecondTap(event) {
    if (!event.detail || !tapBefore || inOneQuickControl(tapBefore.target, event.target)) return false;
    return event.detail > 1 || tapBefore.wasJustNow;
  }

  // A tap on a label clicks twice, on the label and on its input. So taps are told apart by their `pointerdown`.
  listen("pointerdown", ({ timeStamp, clientX, clientY }) => {
    if (!lastClick) return;
    const distance = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY);
    const wasJustNow = timeStamp - lastClick.timeStamp < DOUBLE_TAP_MS && distance < SAME_SPOT_PX;
    tapBefore = { target: lastClick.target, wasJustNow };
  });
  // This is what moves the focus and opens a `select`. On the same element it is left alone, to select a word.
  listen("mousedown", (event) => isSecondTap(event) && event.target !== tapBefore.target && cancel(event));
  listen("click", (event) => {
    if (isSecondTap(event)) cancel(event);
    // A click from the keyboard has no `detail`.
    if (event.detail) lastClick = event;
  });
  // A key that is held down would likewise press one button after another.
  listen("keydown", (event) => event.repeat && event.key === "Enter" && !event.target.closest(TAKES_QUICK_TAPS) && cancel(event));
}
