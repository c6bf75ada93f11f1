// The rules of one table, for someone who has never played.

import { sampleDeal } from "../api/games.js";
import { aboveTheAce, cardFace, sorted, suitOf } from "./cards.js";
import { openDialog } from "./dialog.js";
import { html } from "./dom.js";
import { canReachTarget, isShort } from "./endings.js";
import { catalog, withDefaults } from "./house-rules.js";
import { count, points, theCards } from "./words.js";

const BIDDING = {
  standard: "Count the likely winners among your 13 cards: aces, most kings, and every spade after your third. Bid that many.",
  whiz: "This is Whiz: bid the number of spades that you hold, or Nil.",
  mirror: "This is Mirror: bid exactly the number of spades that you hold. With none, that is Nil.",
  suicide: "This is Suicide: one partner must bid Nil, and the other 4 or more. The first of you to bid chooses which.",
};
const LEADING = {
  after_trump: "You may not lead a spade until one has been played on another suit, unless you hold nothing else.",
  after_any_spade: "You may not lead a spade until one has been played, unless you hold nothing else.",
  any_time: "You may lead a spade at any time.",
};
const FAILED_NIL_TRICKS = {
  bags: "Your partner must make their bid alone, and any trick that you take is a bag.",
  contract: "Any trick that you take still counts toward your partner's bid.",
  ignored: "Your partner must make their bid alone, and your tricks count for nothing.",
};
const FAILED_NIL_TRICKS_ALONE = {
  bags: "Any trick that you take is also a bag.",
  contract: "Any trick that you take is also a bag.",
  ignored: "Tricks that you take are not bags.",
};
const BAG_VALUES = { 1: "earns 1 point", 0: "earns nothing", "-1": "costs 1 point" };

const paragraph = (...sentences) => html("p", {}, sentences.filter(Boolean).join(" "));

function idea(rules) {
  const side = rules.partners ? "team" : "player";
  const hands = count(rules.max_hands, "hand");
  const race = `The first ${side} to ${rules.target_score} points wins. If several get there in one hand, the highest score wins.`;
  return paragraph(
    rules.partners ? "You and the player opposite are a team." : "This is cutthroat: each of the four plays alone.",
    "Each hand, you promise how many tricks you will take, then try to take just that many.",
    isShort(rules) && !canReachTarget(rules)
      ? `The highest score after ${hands} wins.`
      : `${race} The game lasts ${hands} at most.`,
    rules.losing_score && `If a ${side} falls to ${points(rules.losing_score)}, the game ends and the highest score wins.`,
    rules.boston_wins && `A ${side} that takes all 13 tricks of a hand wins at once.`,
  );
}

/** `deal` is any deal of the table's deck, which shows what is in it. */
function cardOrder({ position, trumps }) {
  const deck = Object.values(position.hands).flat();
  const spades = sorted(deck, trumps).filter((card) => suitOf(card, trumps) === "S");
  const high = aboveTheAce(trumps);
  const leftOut = ["2H", "2C", "2D"].filter((card) => !deck.includes(card));
  return [
    paragraph(
      "In each suit the ace is highest, then king, queen, jack, and 10 down to 2.",
      "Spades are trumps, and beat every other suit. From the top:",
    ),
    html(
      "div.card-order",
      { role: "group", "aria-label": "The trumps, best first" },
      spades.map((card) => cardFace(card, trumps)),
    ),
    high.length > 0 && paragraph(`Treat ${theCards(high)} as spades in every way. The deck leaves out ${theCards(leftOut)}.`),
  ];
}

const bidding = (rules) =>
  paragraph(
    rules.first_hand_bids_itself &&
      "The first hand has no bids, and each trick scores 10. After that, everyone bids once a hand.",
    BIDDING[rules.bidding],
    rules.partners ? "Your bid and your partner's add up to the team's contract." : "Your bid is your contract.",
    rules.min_team_bid > 0 && `It must be ${rules.min_team_bid} or more.`,
    rules.max_team_bid && `It may be ${rules.max_team_bid} at most.`,
    !rules.nil_allowed && "There is no Nil, so the lowest bid is 1.",
  );

const playing = (rules) =>
  paragraph(
    "A trick is one card from each player. Follow the suit that was led if you can; if not, play anything.",
    "The highest spade takes the trick, or else the highest card of the suit led, and its player leads next.",
    LEADING[rules.spade_lead],
  );

export const scoring = (rules) =>
  paragraph(
    "Make the contract and you score 10 for each trick bid.",
    rules.ten_for_200 && "A contract of 10 or more scores 200.",
    rules.set_score === "zero" ? "Fall short and it scores nothing." : "Fall short and you lose 10 for each trick bid.",
    `Each extra trick is a bag, and ${BAG_VALUES[rules.bag_value]}.`,
    rules.bag_limit && `Every ${rules.bag_limit} bags cost ${rules.bag_penalty}.`,
  );

const passing = (cards) =>
  cards > 0 &&
  `After the bids, you pass your partner ${count(cards, "card")} and get as many back. If you both bid Nil, nothing is passed.`;

const nil = (rules) =>
  paragraph(
    `Bid Nil to promise that you will take no trick at all. It wins ${rules.nil_value} points, or loses ${rules.nil_value}.`,
    (rules.partners ? FAILED_NIL_TRICKS : FAILED_NIL_TRICKS_ALONE)[rules.failed_nil_tricks],
    passing(rules.nil_pass),
  );

function blindNil({ partners, blind_nil_behind: behind, blind_nil_value: stake, blind_nil_pass, min_team_bid }) {
  const trailing = partners ? `your team is ${behind} or more behind` : `you are ${behind} or more behind the leader`;
  return paragraph(
    behind ? `When ${trailing}, your cards come face down.` : "Your cards come face down.",
    `On your turn, look at them and bid as usual, or bid Nil unseen to win or lose ${stake}.`,
    partners && "Only one partner may: if yours bids Blind Nil, your cards are turned up.",
    min_team_bid > 0 && `They are also turned up if your partner bids less than ${min_team_bid}.`,
    partners && passing(blind_nil_pass),
  );
}

const CONTROLS =
  "Tap a bright card to play it, or choose with the arrow keys and press Enter. " +
  "Tap a dim one to learn why it cannot be played.";

/** `given` may leave out any option that is at its default. */
export async function showHowToPlay(given) {
  const rules = withDefaults(given, await catalog());
  const sections = {
    "The idea": idea(rules),
    "The order of the cards": cardOrder(await sampleDeal(rules.deck)),
    Bidding: bidding(rules),
    Playing: playing(rules),
    Scoring: scoring(rules),
    Nil: rules.nil_allowed && nil(rules),
    "Blind Nil": rules.blind_nil && blindNil(rules),
    "At this table": paragraph(CONTROLS),
  };
  const section = ([title, content]) => content && [html("h3", {}, title), content];
  openDialog("How to play", html("div.prose", { tabindex: 0 }, Object.entries(sections).map(section)));
}
