// "Check the deals": shuffles each hand again in the page, from what the replay reveals, and compares the cards.
//
// The server commits to a chain of secrets before the first deal. The hash of each hand's secret is the secret of the
// hand before, and the hash of the first is the commitment. A deal is the deck sorted by the hash of the hand's secret,
// the players' cuts and the card's name.

import { bytesToHex, hexToBytes, sha256 } from "../../vendor/noble-hashes.js";
import { notesOn, savedSeatsAt } from "../saved-games.js";
import { button, fill, html } from "../ui/dom.js";
import { SEATS } from "../ui/words.js";

const CARDS_EACH = 13;

const hashOfSecret = (secret) => bytesToHex(sha256(hexToBytes(secret)));
const hashOfText = (text) => bytesToHex(sha256(new TextEncoder().encode(text)));

function followsFromItsSecret({ deal, secret, cuts }) {
  const mixedIn = [secret, ...SEATS.flatMap((seat) => cuts[seat] ?? [])];
  const hashes = new Map(
    Object.values(deal)
      .flat()
      .map((card) => [card, hashOfText([...mixedIn, card].join("|"))]),
  );
  const deck = [...hashes.keys()].sort((one, other) => (hashes.get(one) < hashes.get(other) ? -1 : 1));
  return (
    deck.length === SEATS.length * CARDS_EACH && deck.every((card, at) => deal[SEATS[Math.floor(at / CARDS_EACH)]].includes(card))
  );
}

/** The first thing that is wrong, as a sentence, or undefined. `seen` is the commitment that this browser saw in play. */
function firstFault({ deal_commitment: commitment, hands }, seen) {
  if (seen && seen !== commitment) return "The replay's commitment is not the one that this browser saw during the game.";
  for (const [index, hand] of hands.entries()) {
    const before = index ? hands[index - 1].secret : commitment;
    if (!/^[0-9a-f]{64}$/.test(hand.secret) || hashOfSecret(hand.secret) !== before) {
      return `The secret of hand ${index + 1} is not the one that the server committed to.`;
    }
    if (!followsFromItsSecret(hand)) return `The cards of hand ${index + 1} are not those that its secret and cuts give.`;
  }
  return undefined;
}

/** "hand 2" or "hands 2 to 5", for numbers that follow one another. */
const handRange = (numbers) => (numbers.length > 1 ? `hands ${numbers[0]} to ${numbers.at(-1)}` : `hand ${numbers[0]}`);

/** What this browser's own cut proves, as `{text, isWarning}`. */
function aboutOwnCut({ id, hands, seats }) {
  const { seat, cut } = savedSeatsAt(id).find((saved) => saved.cut) ?? {};
  const numbers = hands.map((_, index) => index + 1);
  // A seat's cut ends when a CPU takes the seat.
  const due = numbers.filter(
    (number) => cut && number >= cut.fromHand && (seats[seat].kind === "human" || seat in hands[number - 1].cuts),
  );
  const lacking = due.find((number) => hands[number - 1].cuts[seat] !== cut.text);
  if (lacking) {
    return {
      isWarning: true,
      text: `Hand ${lacking} lacks the cut that this browser made. That is right only if the seat was cut again from another device.`,
    };
  }
  if (!due.length)
    return { text: "None of them has a cut from this browser, so this does not show that the shuffles were chosen at random." };
  return { text: `This browser's own cut is in ${handRange(due)}, so the server alone cannot have chosen those cards.` };
}

function findings(replay) {
  const seen = notesOn(replay.id).commitment;
  const fault = firstFault(replay, seen);
  if (fault) return html("p.error", {}, html("b", {}, "The check failed. "), fault);
  const cut = aboutOwnCut(replay);
  const checked =
    { 1: "The deal checks", 2: "Both deals check" }[replay.hands.length] ?? `All ${replay.hands.length} deals check`;
  const source = seen
    ? "the commitment that this browser saw during the game"
    : "the replay's commitment, which a player can compare with the one that they saw";
  return [
    html("p", {}, html("b.good", {}, `${checked} out. `), `The cards follow from ${source}.`),
    html(cut.isWarning ? "p.error" : "p", {}, cut.text),
    html("small", {}, "Commitment ", html("code", {}, replay.deal_commitment)),
  ];
}

export function dealsPanel(replay) {
  const body = html("div.stack", { "aria-live": "polite" });
  // A replay that has lost a commitment which this browser saw is offered too, and fails the check.
  if (replay.deal_commitment || notesOn(replay.id).commitment) {
    const about = html(
      "p.muted",
      {},
      "The server fixed its shuffles before the game began. This page can repeat them and compare the cards.",
    );
    fill(
      body,
      about,
      button("", "Check the deals", () => fill(body, findings(replay))),
    );
  } else {
    const why = "These deals cannot be checked: the game has no commitment. One that began from a seed or a position never has.";
    fill(body, html("p.muted", {}, why));
  }
  return html("section.panel.stack.deals", { "aria-label": "Fair deals" }, html("h2", {}, "Fair deals"), body);
}
