// The player's turn: asks for the move that the view calls for, and holds a choice that is half made.

import { withCards } from "../ui/cards.js";
import { fill, html } from "../ui/dom.js";
import { notify, showLasting } from "../ui/notices.js";
import { actionPhrase, capitalised, theCards } from "../ui/words.js";
import { bidPicker, blindPicker, passPicker } from "./pickers.js";
import { sameDecision } from "./session.js";
import { whyNotCard } from "./why-not.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function turnName(view) {
  if (view.phase === "playing") return view.trick.leader === view.seat ? "Your lead" : "Your turn";
  return view.phase === "passing" ? "Your pass" : "Your bid";
}

export class Turn {
  /** The view that is being answered, or null. */
  view = null;
  element = html("div.dock");
  #hand;
  #onMove;
  #passing;
  #hint;

  /** `onMove(actions, view)` gets one action, or one for each card of a pass. */
  constructor(hand, onMove) {
    this.#hand = hand;
    this.#onMove = onMove;
  }

  /** Returns false if this move is already being asked for, as when someone has only come or gone. A half-made choice stays. */
  ask(view) {
    const same = this.isAsking(view);
    if (!same) this.end();
    this.view = view;
    if (same) return false;
    this.#hand.offer(view.legal_actions.flatMap(({ card }) => card ?? []));
    const onMove = (...actions) => this.#move(actions);
    if (view.phase === "bidding")
      fill(this.element, (view.face_down?.includes(view.seat) ? blindPicker : bidPicker)(view, onMove));
    if (view.phase === "passing") {
      this.#passing = passPicker(view, onMove);
      this.#hand.showPicked([]);
      fill(this.element, this.#passing.element);
    }
    return true;
  }

  isAsking(view) {
    return this.view !== null && sameDecision(this.view, view);
  }

  end() {
    this.view = this.#passing = null;
    this.#hint?.remove();
    this.#hand.offer();
    fill(this.element);
  }

  /** What should have the focus. */
  get control() {
    const first = (selector) => this.element.querySelector(selector);
    return this.#hand.element.querySelector("[tabindex='0']") ?? first(":checked") ?? first("input:enabled") ?? first(".primary");
  }

  choose(card) {
    if (!this.view) return;
    if (this.#passing) this.#hand.showPicked(this.#passing.toggle(card));
    else if (this.view.legal_actions.some((action) => action.card === card)) this.#move([{ type: "play", card }]);
    else notify(whyNotCard(this.view, card));
  }

  /** The arrow keys work from anywhere on the page that has no use of its own for them. */
  onKey(event) {
    const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, dialog");
    if (!this.view || taken || !(event.key in ARROWS)) return;
    event.preventDefault();
    if (this.view.phase === "bidding") this.control.focus();
    else this.#hand.moveFocus(ARROWS[event.key]);
  }

  /** `actions` is the whole move, which for a pass has an action for each card. */
  showHint({ action, actions, reason }) {
    const cards = actions.flatMap(({ card }) => card ?? []);
    const advice = action.type === "pass" ? `Pass ${theCards(cards)}` : capitalised(actionPhrase(action));
    this.#hint = showLasting([html("b", {}, `${advice}.`), " ", withCards(reason.text)], ".hint");
    for (const card of cards) this.#hand.mark(card, "suggested");
    if (this.#passing) this.#hand.showPicked(this.#passing.pick(cards));
    const bid = this.element.querySelector(`[value="${action.bid}"]`);
    bid?.click();
    if (action.card) this.#hand.focus(action.card);
    else this.control.focus();
  }

  #move(actions) {
    const { view } = this;
    this.end();
    for (const { card } of actions) this.#hand.mark(card, "sent");
    return this.#onMove(actions, view);
  }
}
