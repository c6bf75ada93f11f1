import { link, shareable } from "../routes.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, html } from "../ui/dom.js";
import { trickCards } from "../ui/felt.js";
import { ruleList } from "../ui/house-rules.js";
import { scoring, showHowToPlay } from "../ui/how-to-play.js";
import { speedPicker } from "../ui/pace.js";
import { scoreSheet } from "../ui/score-sheet.js";
import { linkBox } from "../ui/share.js";
import { hasPartners, partnerAt } from "../ui/sides.js";
import { isAlone, otherPeople, playerName } from "../ui/words.js";

const folded = (title, ...content) => html("details", {}, html("summary", {}, title), html("div.stack", {}, content));

export function showScoreSheet(scene) {
  openDialog("Score sheet", scoreSheet(scene), folded("How this table scores", html("div.muted", {}, scoring(scene.rules))));
}

export function showLastTrick(scene) {
  if (!scene.lastTrick) return openDialog("Last trick", html("p.muted", {}, "No trick has been played yet."));
  const { cards, winner } = scene.lastTrick;
  return openDialog(
    "Last trick",
    html("div.trick.recalled", {}, trickCards(cards, winner, scene)),
    html("p.centred", {}, html("bdi", {}, playerName(scene, winner)), " took it."),
  );
}

function seatChoices(view, actions) {
  const choice = (label, action) =>
    button("", label, () => {
      closeDialogs();
      return action();
    });
  const { seat, resigning } = view;
  // A solo game with no clock waits for ever if it is simply closed. Leaving the seat would start a countdown to abandoning it.
  const waits = isAlone(view) && !view.turn_seconds;
  const removable = seat === view.host ? otherPeople(view).filter((other) => view.seats[other].away) : [];
  return [
    !view.seats[seat].away && (waits ? html("a.button", { href: "#/" }, "Finish later") : choice("Leave my seat", actions.leave)),
    resigning.includes(seat)
      ? choice("Do not resign", actions.playOn)
      : choice(resigning.includes(partnerAt(view, seat)) ? "Agree to resign" : "Resign", actions.resign),
    // In cutthroat, resigning already gives the seat up.
    hasPartners(view) && !isAlone(view) && choice("Give up my seat for good", actions.giveUpSeat),
    removable.map((other) => choice(["Remove ", html("bdi.one-line", {}, playerName(view, other))], () => actions.remove(other))),
  ];
}

export function showMenu(view, actions) {
  const { rules } = view.position;
  const carry = () => [
    html("p.muted", {}, "Open this link there. Keep it to yourself: whoever has it can see your cards and play them."),
    linkBox("Link to my seat", shareable(actions.carryLink())),
  ];
  openDialog(
    "This table",
    speedPicker(),
    html(
      "div",
      {},
      folded("House rules", ruleList(rules)),
      folded("Invite a spectator", linkBox("Link for spectators", shareable(link(["game", view.id])))),
      view.seat && folded("Play on another device", carry()),
    ),
    html(
      "div.row",
      {},
      button("", "How to play", () => showHowToPlay(rules)),
      view.history.length > 0 && html("a.button", { href: link(["replay", view.id]) }, "Replay"),
      view.seat && ["active", "paused"].includes(view.status) && seatChoices(view, actions),
    ),
  );
}
