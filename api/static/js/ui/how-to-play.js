import { openDialog } from "./dialog.js";
import { html } from "./dom.js";

const SECTIONS = {
  "The idea":
    "You and the player opposite are a team. Each hand, you promise how many tricks you will take, " +
    "then try to take just that many. The first team to 500 points wins.",
  Bidding:
    "Look at your 13 cards and count the likely winners: aces, most kings, and every spade after your third. " +
    "Your bid and your partner's add up to the team's contract.",
  Playing:
    "A trick is one card from each player. Follow the suit that was led if you can; if not, play anything. " +
    "The highest spade takes the trick, or else the highest card of the suit led, and its player leads next. " +
    "You may not lead a spade until one has been played on another suit, unless you hold nothing else.",
  Scoring:
    "Make the contract and you score 10 for each trick bid. Fall short and you lose as much. " +
    "Each extra trick is a bag: it earns 1 point, but every tenth bag costs 100.",
  Nil:
    "Bid Nil to promise that you will take no trick at all. It wins 100 points, or loses 100. " +
    "Your partner must make their own bid alone, and helps by playing over your cards.",
  "At this table":
    "Tap a bright card to play it, or choose with the arrow keys and press Enter. " +
    "Hint shows a good move and why. House rules can change the numbers above; the table's menu lists them.",
};

export function showHowToPlay() {
  const section = ([title, text]) => [html("h3", {}, title), html("p", {}, text)];
  openDialog("How to play", html("div.prose", { tabindex: 0 }, Object.entries(SECTIONS).map(section)));
}
