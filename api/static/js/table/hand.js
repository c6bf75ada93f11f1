// The player's own cards. Which of them may be played comes from the view's `legal_actions`.

import { cardFace, sorted } from "../ui/cards.js";
import { html } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { animate } from "../ui/pace.js";

const MOST_IN_A_PHONE_ROW = 7;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Hand {
  #buttons = new Map();
  #legal = [];
  #onPlay;
  element = html("div.hand", { role: "group", "aria-label": "Your hand", onkeydown: (event) => this.#onKey(event) });

  constructor(onPlay) {
    this.#onPlay = onPlay;
  }

  /** Buttons are kept from one call to the next, and so are their focus and their transitions. */
  draw(cards, legal = []) {
    const held = sorted(cards);
    this.#legal = sorted(legal);
    for (const [card, button] of this.#buttons) {
      if (held.includes(card)) continue;
      button.remove();
      this.#buttons.delete(card);
    }
    held.forEach((card, index) => {
      if (!this.#buttons.has(card)) this.#add(card, index);
      const button = this.#buttons.get(card);
      button.style.setProperty("--offset", index - (held.length - 1) / 2);
      button.ariaDisabled = String(!legal.includes(card));
      button.tabIndex = card === this.#legal[0] ? 0 : -1;
      button.className = "";
    });
    this.element.classList.toggle("choosing", legal.length > 0);
    const perRow = held.length > MOST_IN_A_PHONE_ROW ? Math.ceil(held.length / 2) : MOST_IN_A_PHONE_ROW;
    this.element.style.setProperty("--per-row", perRow);
  }

  dealIn() {
    [...this.element.children].forEach((button, index) => {
      animate(button, [{ translate: "0 -35vh", scale: 0.4, opacity: 0, offset: 0 }], 380, { delay: 35 * index });
    });
  }

  focus(card = this.#legal[0]) {
    this.#buttons.get(card)?.focus({ preventScroll: true });
  }

  mark(card, className) {
    this.#buttons.get(card)?.classList.add(className);
  }

  rectangleOf(card) {
    return this.#buttons.get(card)?.getBoundingClientRect();
  }

  #add(card, index) {
    const button = html("button", { type: "button", onclick: () => this.#choose(card) }, cardFace(card));
    this.#buttons.set(card, button);
    this.element.insertBefore(button, this.element.children[index] ?? null);
  }

  #choose(card) {
    if (this.#legal.includes(card)) this.#onPlay(card);
    else if (this.#legal.length) notify("That card cannot be played now. Choose a bright one.");
  }

  #onKey(event) {
    if (!(event.key in ARROWS) || !this.#legal.length) return;
    event.preventDefault();
    const current = this.#legal.findIndex((card) => this.#buttons.get(card) === event.target);
    this.focus(this.#legal.at((current + ARROWS[event.key]) % this.#legal.length));
  }
}
