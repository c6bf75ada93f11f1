// The table top, shared by live games and replays: four seats around a trick.

import { cardFace, suitIcon, suits } from "./cards.js";
import { fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { animate, offsetTo } from "./pace.js";
import { bidsItself } from "./scene.js";
import { sideOf, sidesAt } from "./sides.js";
import { LEVELS, SEATS, SEAT_NAMES, bidName, clockwiseFrom, count, partnerOf, playerName } from "./words.js";

const PLACES = ["bottom", "left", "top", "right"];

/** Where a seat is drawn. The viewer sits at the bottom, as South does for a spectator. */
const placeOf = (seat, viewer) => PLACES[clockwiseFrom(viewer ?? "S").indexOf(seat)];

/** `cards` is by seat, and `table` is a scene. */
export function trickCards(cards, winner, table) {
  return Object.entries(cards).map(([seat, card]) => {
    const slot = html(`div.slot.${placeOf(seat, table.seat)}`, { role: "group", "aria-label": playerName(table, seat) });
    slot.classList.toggle("winner", seat === winner);
    return fill(slot, cardFace(card, table.trumps));
  });
}

function role({ seats, overdue, isDealt }, seat) {
  const { kind, level, away } = seats[seat];
  if (kind === "open") return "Open seat";
  if (kind === "cpu") return `${LEVELS[level]} CPU`;
  if (away) return isDealt ? "CPU stands in" : "Away";
  return overdue?.includes(seat) ? "No answer" : SEAT_NAMES[seat];
}

function tally(scene, seat) {
  const [bid, tricks, blind] = [scene.bids[seat], scene.tricksWon[seat], scene.blind.includes(seat)];
  const taken = `has taken ${count(tricks, "trick")}`;
  if (bidsItself(scene)) return html("span.tally", { role: "img", "aria-label": taken }, html("b", {}, tricks));
  if (bid === undefined) return html("span.tally.empty", { "aria-hidden": "true" }, "–");
  const state = bid === 0 ? (tricks ? ".broken" : ".nil") : tricks >= bid ? ".made" : "";
  const label = `bid ${bidName(bid, blind)}, ${taken}${state === ".broken" ? ", so it is broken" : ""}`;
  const promise = html(blind ? "span.blind" : "span", {}, bidName(bid, blind));
  return html(`span.tally${state}`, { role: "img", "aria-label": label }, html("b", {}, tricks), "/", promise);
}

function plate(scene, seat) {
  const player = scene.seats[seat];
  const name = playerName(scene, seat);
  const description = role(scene, seat);
  return html(
    `div.plate${seat === scene.turn ? ".on-turn" : ""}`,
    {},
    html(
      "span.avatar",
      {},
      icon(player.kind === "cpu" || player.away ? "cpu" : "person"),
      seat === scene.dealer && html("span.dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
    ),
    html("span.who", {}, html("bdi.name", { title: name }, name), description !== name && html("small", {}, description)),
    tally(scene, seat),
  );
}

function openHand({ hands, trumps, faceDown }, seat) {
  const suitRow = (cards) => html("div.suit", {}, cards.map((card) => html("span", {}, cardFace(card, trumps))));
  return html(faceDown.includes(seat) ? "div.open-hand.unseen" : "div.open-hand", {}, suits(hands[seat], trumps).map(suitRow));
}

function holding(scene, seat) {
  if (seat === scene.seat) return null;
  if (scene.hands[seat]) return openHand(scene, seat);
  const left = scene.cardsLeft[seat];
  const back = (_, index) => html("span.card-back", { "--offset": index - (left - 1) / 2 });
  return html("div.closed-hand", { "aria-hidden": "true" }, Array.from({ length: left }, back));
}

export class Felt {
  #seats = Object.fromEntries(SEATS.map((seat) => [seat, html("section", { "aria-label": SEAT_NAMES[seat] })]));
  #trick = html("div.trick", { role: "group", "aria-label": "Current trick" });
  #spades = html("p.spades-state");
  #viewer = null;
  element = html("div.felt", {}, suitIcon("S"), this.#spades, Object.values(this.#seats), this.#trick);

  /** See scene.js for what a scene holds. */
  draw(scene) {
    this.#viewer = scene.seat;
    this.element.classList.toggle("face-up", !scene.seat && Object.keys(scene.hands).length > 0);
    for (const [seat, element] of Object.entries(this.#seats)) {
      element.className = `seat ${placeOf(seat, scene.seat)}`;
      element.dataset.side = sidesAt(scene).indexOf(sideOf(scene, seat));
      fill(element, holding(scene, seat), plate(scene, seat));
    }
    fill(this.#trick, trickCards(scene.trick, scene.trickWinner, scene));
    this.#spades.classList.toggle("broken", scene.spadesBroken);
    const stillBidding = !bidsItself(scene) && Object.keys(scene.bids).length < SEATS.length;
    this.#spades.hidden = !scene.isDealt || stillBidding || scene.rules.spade_lead === "any_time";
    fill(this.#spades, suitIcon("S"), html("span", {}, scene.spadesBroken ? "Spades broken" : "Spades not broken"));
  }

  mark(card, className) {
    this.element.querySelector(`[data-card="${card}"]`)?.classList.add(className);
  }

  #seatRectangle(seat) {
    return this.#seats[seat].querySelector(".plate").getBoundingClientRect();
  }

  /** Flies the card that `seat` has just played from the rectangle `origin` to its place in the trick. */
  flyIn(seat, origin = this.#seatRectangle(seat)) {
    const slot = this.#trick.querySelector(`.${placeOf(seat, this.#viewer)}`);
    animate(slot, [{ translate: offsetTo(slot, origin), scale: 0.8, rotate: "-18deg", opacity: 0.4, offset: 0 }], 320);
  }

  /** Flies a card, face down, from `seat` to its partner. */
  passAcross(seat) {
    const card = html("span.card-back.in-flight");
    this.#trick.append(card);
    const at = (where) => ({ translate: offsetTo(card, this.#seatRectangle(where)), opacity: 1 });
    animate(card, [at(seat), at(partnerOf(seat))], 340);
  }

  sweepTo(seat) {
    for (const slot of this.#trick.children) {
      const end = { translate: offsetTo(slot, this.#seatRectangle(seat)), scale: 0.35, opacity: 0 };
      animate(slot, [end], 420, { fill: "forwards" });
    }
  }

  pulse(seat) {
    animate(this.#seats[seat].querySelector(".tally"), [{ scale: 1.7, offset: 0 }], 450);
  }
}
