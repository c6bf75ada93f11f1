import { form, html } from "../ui/dom.js";
import { bidName, clockwiseFrom } from "../ui/words.js";

const BIDS = Array.from({ length: 14 }, (_, bid) => bid);

function bidsSoFar({ seat, position: { bids } }) {
  const [, left, partner, right] = clockwiseFrom(seat);
  const made = Object.entries({ Left: bids[left], Partner: bids[partner], Right: bids[right] });
  return made.flatMap(([who, bid]) => (bid === undefined ? [] : `${who} ${bidName(bid)}`)).join(" · ") || "You bid first";
}

/** Choosing and confirming are two steps, since a slip of the thumb could otherwise bid Nil. */
export function bidPicker(view, legal, onBid) {
  const confirm = html("button.primary", { disabled: true }, "Bid");
  const choice = (bid) => {
    const onchange = () => Object.assign(confirm, { disabled: false, textContent: `Bid ${bidName(bid)}` });
    const input = html("input", { type: "radio", name: "bid", value: bid, disabled: !legal.includes(bid), onchange });
    return html("label", {}, input, html("span", {}, bidName(bid)));
  };
  return form(
    ".bid-picker.panel",
    (data) => onBid(Number(data.get("bid"))),
    html("p", {}, html("b", {}, "How many tricks?"), html("small", {}, bidsSoFar(view))),
    html("div.bids", { role: "radiogroup", "aria-label": "Your bid" }, BIDS.map(choice)),
    confirm,
  );
}
