// A table before its deal: who is here, who is still to come, and what the host can do about it.

import { link, shareable } from "../routes.js";
import { button, html } from "../ui/dom.js";
import { linkBox } from "../ui/share.js";
import { hasPartners, partnerAt } from "../ui/sides.js";
import { moment } from "../ui/times.js";
import { LEVELS, SEAT_NAMES, clockwiseFrom, count, playerName, seatsForAnyone, seatsOfKind } from "../ui/words.js";
import { overdueSeats } from "./waiting.js";

const THIS_COMPUTER = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const LOCAL_ONLY = "Links to this address work only on this computer. For others, serve with --host and open that address.";

// At a table that was made without a host, any seated player may start the game and make invites.
const runsTheTable = (view) => Boolean(view.seat) && [null, view.seat].includes(view.host);
const forAnyone = (view, seat) => seatsForAnyone(view).includes(seat);

function occupant(view, seat) {
  const { kind, level, away } = view.seats[seat];
  if (kind === "cpu") return [`${LEVELS[level]} CPU`];
  if (kind === "open") return [forAnyone(view, seat) ? "Open to all" : "Reserved"];
  const state = view.awaited.includes(seat) ? "yet to accept" : overdueSeats(view).includes(seat) ? "no answer" : away && "away";
  return [playerName(view, seat), seat === view.host && "host", state];
}

function seatButtons(view, seat, actions) {
  const { kind } = view.seats[seat];
  if (!view.seat || seat === view.seat) return null;
  const act = (label, action) => button(".small", label, action, { "aria-label": `${label}: ${SEAT_NAMES[seat]}` });
  if (overdueSeats(view).includes(seat)) return act("Call a stand-in", () => actions.standIn(seat));
  const isHost = view.seat === view.host;
  if (kind === "human") return isHost && act("Remove", () => actions.remove(seat));
  if (kind === "cpu") return isHost && act("Open it", () => actions.openSeat(seat));
  return [
    runsTheTable(view) && act("New link", () => actions.newInvite(seat)),
    isHost && act("Use a CPU", () => actions.useCpu(seat)),
  ];
}

function seatRow(view, seat, actions) {
  const [name, ...notes] = occupant(view, seat);
  const side =
    view.seat && seat !== view.seat && hasPartners(view) && (seat === partnerAt(view, view.seat) ? "partner" : "opponent");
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
    html("div.row", {}, seatButtons(view, seat, actions)),
    code && linkBox(`Invite for ${SEAT_NAMES[seat]}`, shareable(link(["join", view.id, code]))),
  );
}

function choices(view, actions) {
  const open = seatsOfKind(view, "open");
  if (!view.seat)
    return seatsForAnyone(view).length > 0 && html("a.button.primary", { href: link(["join", view.id]) }, "Take a seat");
  if (view.awaited.includes(view.seat))
    return [button(".primary", "Join the rematch", actions.comeBack), button("", "No thanks", actions.declineRematch)];
  return [
    runsTheTable(view) && button("", open.length ? "Start with CPUs" : "Start without them", actions.start),
    button("", "Leave the table", actions.leaveWaitingTable),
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
    lacksLinks && html("small", {}, "An open seat has no link in this browser. “New link” makes one for that seat alone."),
    invites && THIS_COMPUTER.test(location.hostname) && html("small", {}, LOCAL_ONLY),
    html("div.row", {}, choices(view, actions)),
    view.abandons_at && html("small.centred", {}, `The table is kept until ${moment(view.abandons_at)}.`),
  ];
}
