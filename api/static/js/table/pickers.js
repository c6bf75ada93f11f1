// The panels that ask for a move other than a card: a bid, the blind choice, and a pass.

import { button, fill, form, html } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { bidName, clockwiseFrom, count } from "../ui/words.js";
import { biddingRule, whyNotBid } from "./why-not.js";

const BIDS = Array.from({ length: 14 }, (_, bid) => bid);

const question = (title, detail) => html("p", {}, html("b", {}, title), html("small", {}, detail));

function bidsSoFar({ seat, position: { rules, bids, blind = [] } }) {
  const [, left, across, right] = clockwiseFrom(seat);
  const others = { [left]: "Left", [across]: rules.partners ? "Partner" : "Across", [right]: "Right" };
  const made = Object.entries(others).filter(([other]) => other in bids);
  return made.map(([other, who]) => `${who} ${bidName(bids[other], blind.includes(other))}`).join(" · ") || "You bid first";
}

/** Choosing and confirming are two steps, since a slip of the thumb could otherwise bid Nil. */
export function bidPicker(view, onMove) {
  const legal = view.legal_actions.map(({ bid }) => bid);
  const confirm = html("button.primary", { disabled: true }, "Bid");
  const choice = (bid) => {
    const allowed = legal.includes(bid);
    const onchange = () => Object.assign(confirm, { disabled: false, textContent: `Bid ${bidName(bid)}` });
    const forced = allowed && legal.length === 1;
    if (forced) onchange();
    const input = html("input", { type: "radio", name: "bid", value: bid, disabled: !allowed, checked: forced, onchange });
    return html("label", { onclick: allowed ? null : () => notify(whyNotBid(view, bid)) }, input, html("span", {}, bidName(bid)));
  };
  return form(
    ".picker.bid-picker.panel",
    (data) => onMove({ type: "bid", bid: Number(data.get("bid")) }),
    question("How many tricks?", biddingRule(view) ?? bidsSoFar(view)),
    html("div.bids", { role: "radiogroup", "aria-label": "Your bid", "data-quick-taps": true }, BIDS.map(choice)),
    confirm,
  );
}

/** Blind Nil takes a second press, so that it is not bid by accident. */
export function blindPicker(view, onMove) {
  const stake = view.position.rules.blind_nil_value;
  let sure = false;
  const blind = button("", "Bid Blind Nil", () => {
    if (sure) return onMove({ type: "bid", bid: 0, blind: true });
    sure = true;
    return fill(blind, "Confirm Blind Nil");
  });
  return html(
    "div.picker.panel",
    { role: "group", "aria-label": "Your cards are face down" },
    question(`Nil unseen, for ±${stake}?`, bidsSoFar(view)),
    html("div.row", {}, button(".primary", "Look at my cards", () => onMove({ type: "look" })), blind),
  );
}

/** The cards are picked in the hand. `pick(cards)` and `toggle(card)` return those that are picked now. */
export function passPicker({ seat, passes_left: wanted, position }, onMove) {
  let picked = [];
  const confirm = button(".primary", "Pass", () => onMove(...picked.map((card) => ({ type: "pass", card }))), { disabled: true });
  const advice = position.bids[seat] === 0 ? "Shed what could break your Nil." : "Give your Nil partner low cards.";
  function pick(cards) {
    picked = cards.slice(-wanted);
    confirm.disabled = picked.length < wanted;
    fill(confirm, confirm.disabled && picked.length ? `${picked.length} of ${wanted}` : "Pass");
    return picked;
  }
  return {
    element: html("div.picker.panel", {}, question(`Pick ${count(wanted, "card")} to pass`, advice), confirm),
    pick,
    toggle: (card) => pick(picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card]),
  };
}
