// A table before its deal: who is here, who is still to come, and what the host can do about it.

import { link, shareable } from "../routes.js";
import { button, html } from "../ui/dom.js";
import { linkBox } from "../ui/share.js";
import { moment } from "../ui/times.js";
import { LEVELS, SEAT_NAMES, clockwiseFrom, count, playerName, seatsOfKind, teamOf } from "../ui/words.js";
import { overdueSeats } from "./waiting.js";

const THIS_COMPUTER = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const LOCAL_ONLY = "Links to this address work only on this computer. For others, serve with --host and open that address.";

// A table that was made without a host lets any seated player do a host's work, except on other people's seats.
const runsTheTable = (view) => Boolean(view.seat) && [null, view.seat].includes(view.host);
const forAnyone = (view, seat) => view.public && !view.reserved.includes(seat);

function occupant(view, seat) {
  const { kind, level, away } = view.seats[seat];
  if (kind === "cpu") return [`${LEVELS[level]} CPU`];
  if (kind === "open") return [forAnyone(view, seat) ? "Open to anyone" : "Kept for an invite"];
  const state = view.awaited.includes(seat) ? "yet to accept" : overdueSeats(view).includes(seat) ? "no answer" : away && "away";
  return [playerName(view, seat), seat === view.host && "host", state];
}

function seatButtons(view, seat, actions) {
  const { kind } = view.seats[seat];
  if (!view.seat || seat === view.seat) return null;
  const act = (label, action) => button(".small", label, action, { "aria-label": `${label}: ${SEAT_NAMES[seat]}` });
  if (overdueSeats(view).includes(seat)) return act("Call a stand-in", () => actions.standIn(seat));
  if (view.seat !== view.host) return null;
  if (kind === "human") return act("Remove", () => actions.remove(seat));
  return kind === "open"
    ? act("Use a CPU", () => actions.vacate(seat, "cpu"))
    : act("Open it", () => actions.vacate(seat, "open"));
}

function seatRow(view, seat, actions) {
  const [name, ...notes] = occupant(view, seat);
  const side = view.seat && seat !== view.seat && (teamOf(seat) === teamOf(view.seat) ? "partner" : "opponent");
  const code = runsTheTable(view) && view.seats[seat].kind === "open" && actions.savedInvites()[seat];
  return html(
    "li",
    {},
    html(
      "span",
      {},
      html("bdi.one-line", {}, name),
      html("small", {}, [SEAT_NAMES[seat], side, ...notes].filter(Boolean).join(" · ")),
    ),
    seatButtons(view, seat, actions),
    code && linkBox(`Invite for ${SEAT_NAMES[seat]}`, shareable(link(["join", view.id, code]))),
  );
}

function choices(view, actions) {
  const open = seatsOfKind(view, "open");
  if (!view.seat) {
    return (
      open.some((seat) => forAnyone(view, seat)) && html("a.button.primary", { href: link(["join", view.id]) }, "Take a seat")
    );
  }
  if (view.awaited.includes(view.seat))
    return [button(".primary", "Join the rematch", actions.comeBack), button("", "No thanks", actions.giveUpSeat)];
  return [
    runsTheTable(view) && [
      open.length > 0 && button("", "New links", actions.renewInvites),
      button("", open.length ? "Start with CPUs" : "Start without them", actions.start),
    ],
    button("", "Leave the table", actions.giveUpSeat),
  ];
}

/** A title, and what goes under it. */
export function waitingRoom(view, actions) {
  const open = seatsOfKind(view, "open");
  const invites = runsTheTable(view) && open.length > 0;
  const lacksLinks = invites && open.some((seat) => !forAnyone(view, seat) && !actions.savedInvites()[seat]);
  return [
    `Waiting for ${count(open.length + view.awaited.length, "player")}`,
    html(
      "ul.seat-list",
      {},
      clockwiseFrom(view.seat ?? "S").map((seat) => seatRow(view, seat, actions)),
    ),
    lacksLinks &&
      html("small", {}, "This browser has no link for an open seat. “New links” makes one, and cancels the old ones."),
    invites && THIS_COMPUTER.test(location.hostname) && html("small", {}, LOCAL_ONLY),
    html("div.row", {}, choices(view, actions)),
    view.abandons_at && html("small.centred", {}, `The table is kept until ${moment(view.abandons_at)}.`),
  ];
}
