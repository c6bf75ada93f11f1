import { form, html } from "../ui/dom.js";
import { bidName } from "../ui/words.js";

const BIDS = Array.from({ length: 14 }, (_, bid) => bid);

/** Choosing and confirming are two steps, since a slip of the thumb could otherwise bid Nil. */
export function bidPicker(legal, partnerBid, onBid) {
  const confirm = html("button.primary", { disabled: true }, "Bid");
  const choice = (bid) => {
    const onchange = () => Object.assign(confirm, { disabled: false, textContent: `Bid ${bidName(bid)}` });
    const input = html("input", { type: "radio", name: "bid", value: bid, disabled: !legal.includes(bid), onchange });
    return html("label", {}, input, html("span", {}, bidName(bid)));
  };
  const partner = partnerBid !== undefined && html("small", {}, `Your partner bid ${bidName(partnerBid)}`);
  return form(
    ".bid-picker.panel",
    (data) => onBid(Number(data.get("bid"))),
    html("p", {}, html("b", {}, "How many tricks?"), partner),
    html("div.bids", { role: "radiogroup", "aria-label": "Your bid" }, BIDS.map(choice)),
    confirm,
  );
}
