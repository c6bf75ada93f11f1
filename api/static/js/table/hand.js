// The player's own cards. Which of them may be chosen comes from the view's `legal_actions`.

import { cardFace, sorted } from "../ui/cards.js";
import { fill, html } from "../ui/dom.js";
import { animate } from "../ui/pace.js";

const MOST_IN_A_PHONE_ROW = 7;

export class Hand {
  #buttons = new Map();
  #legal = [];
  #onChoose;
  element = html("div.hand", { role: "group" });

  /** `onChoose(card)` hears of every card that is tapped, legal or not. */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  draw({ seat, hands, trumps, faceDown, cardsLeft, passed }) {
    const hidden = faceDown.includes(seat);
    this.element.ariaLabel = hidden ? "Your hand, face down" : "Your hand";
    if (hidden || !this.#buttons.size) {
      this.#buttons.clear();
      fill(this.element, hidden && Array.from({ length: cardsLeft[seat] }, () => html("span", {}, html("span.card-back"))));
    }
    if (!hidden) this.#drawFaces(sorted(hands[seat] ?? [], trumps), trumps, passed);
    const places = [...this.element.children];
    places.forEach((place, index) => place.style.setProperty("--offset", index - (places.length - 1) / 2));
    const perRow = places.length > MOST_IN_A_PHONE_ROW ? Math.ceil(places.length / 2) : MOST_IN_A_PHONE_ROW;
    this.element.style.setProperty("--per-row", perRow);
  }

  /** Brightens the cards that may be chosen, and clears every mark. */
  offer(legal = []) {
    this.#legal = legal;
    this.element.classList.toggle("choosing", legal.length > 0);
    const [first] = this.#legalButtons();
    for (const [card, button] of this.#buttons) {
      button.ariaDisabled = String(!legal.includes(card));
      button.ariaPressed = null;
      button.tabIndex = button === first ? 0 : -1;
      button.classList.remove("sent", "suggested");
    }
  }

  showPicked(cards) {
    for (const [card, button] of this.#buttons) button.ariaPressed = String(cards.includes(card));
  }

  dealIn() {
    [...this.element.children].forEach((place, index) => {
      animate(place, [{ translate: "0 -35vh", scale: 0.4, opacity: 0, offset: 0 }], 380, { delay: 35 * index });
    });
  }

  focus(card) {
    this.#buttons.get(card)?.focus({ preventScroll: true });
  }

  /** Moves the focus to the next legal card (1) or the one before (-1), or into the hand from outside it. */
  moveFocus(direction) {
    const buttons = this.#legalButtons();
    const current = buttons.indexOf(document.activeElement);
    buttons.at(current < 0 ? Math.min(direction, 0) : (current + direction) % buttons.length)?.focus({ preventScroll: true });
  }

  mark(card, className) {
    this.#buttons.get(card)?.classList.add(className);
  }

  rectangleOf(card) {
    return this.#buttons.get(card)?.getBoundingClientRect();
  }

  #legalButtons() {
    const legal = this.#legal.map((card) => this.#buttons.get(card));
    return [...this.element.children].filter((button) => legal.includes(button));
  }

  /** Buttons are kept from one call to the next, and so are their focus and their transitions. */
  #drawFaces(held, trumps, passed) {
    for (const [card, button] of this.#buttons) {
      if (held.includes(card)) continue;
      button.remove();
      this.#buttons.delete(card);
    }
    held.forEach((card, index) => {
      if (!this.#buttons.has(card)) {
        const attributes = { type: "button", tabindex: -1, "aria-disabled": "true", onclick: () => this.#onChoose(card) };
        this.#buttons.set(card, html("button", attributes, cardFace(card, trumps)));
        this.element.insertBefore(this.#buttons.get(card), this.element.children[index] ?? null);
      }
      this.#buttons.get(card).classList.toggle("received", passed.includes(card));
      this.#buttons.get(card).ariaDescription = passed.includes(card) ? "From your partner" : null;
    });
  }
}
