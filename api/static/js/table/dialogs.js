import { link, shareable } from "../routes.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, field, html } from "../ui/dom.js";
import { trickCards } from "../ui/felt.js";
import { ruleList } from "../ui/house-rules.js";
import { showHowToPlay } from "../ui/how-to-play.js";
import { speedPicker } from "../ui/pace.js";
import { scoreSheet } from "../ui/score-sheet.js";
import { linkBox } from "../ui/share.js";
import { playerName } from "../ui/words.js";

export function showScoreSheet(scene) {
  openDialog("Score sheet", scoreSheet(scene.history, scene.seat));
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

export function showMenu(view, actions) {
  const canLeave = view.seat && view.status === "active" && !view.seats[view.seat].away;
  const leave = () => actions.leave().then(closeDialogs);
  openDialog(
    "This table",
    speedPicker(),
    field("A link for spectators", linkBox("Link for spectators", shareable(link(["game", view.id])))),
    html("details", {}, html("summary", {}, "House rules"), ruleList(view.position.rules)),
    html(
      "div.row",
      {},
      button("", "How to play", showHowToPlay),
      view.history.length > 0 && html("a.button", { href: link(["replay", view.id]) }, "Replay"),
      canLeave && button("", "Leave my seat", leave),
    ),
  );
}
