// What each event looks like. A motion only leads the eye to the next state, which is then drawn whole.

import { sound } from "./feedback.js";
import { Piece } from "./piece.js";
import { wait } from "./tempo.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./messages.js").Event} Event
 * @typedef {import("./messages.js").Play} Play
 * @typedef {{board: Board, layout: Layout, next: Play | undefined}} Scene `next` is none at a hand's end.
 */

const MS = { dealt: 260, deal: 1400, play: 220, rest: 650, gather: 300, draw: 280, betweenDraws: 100, exchange: 450 };
const BACKS_DEALT = 4; // to each other seat, however many cards it gets

/** @param {Event} event How long it holds up the next, in ms. */
export function lengthOf({ kind }) {
  return {
    deal: MS.deal,
    play: MS.play,
    trick: MS.rest + MS.gather,
    draw: MS.betweenDraws,
    exchange: MS.exchange,
    call: 0,
  }[kind];
}

/**
 * @param {Event} event
 * @param {Scene} scene
 */
export function showEvent(event, scene) {
  switch (event.kind) {
    case "deal":
      return deal(event.seat, scene);
    case "play":
      return play(event, scene);
    case "trick":
      return gather(event, scene);
    case "draw":
      return draw(event, scene);
    case "exchange":
      return exchange(event, scene);
    case "call":
      if (event.loud) sound("song");
      return event.text && scene.board.seats.speak(event, scene.layout, scene.board.dock.speech);
  }
}

/** @type {(layout: Layout, seat: number) => import("./layout.js").Pose} */
const inHandOf = (layout, seat) => ({
  ...layout.seats[seat],
  width: layout.trick[0].width * 0.45,
  angle: seat * 25 - 40,
});

/** @param {Play} state The hand as it is while nothing is asked of it. */
export const atRest = (state) => state.hand.map((held) => held && { ...held, look: /** @type {const} */ ("plain") });

/**
 * @param {number} dealer
 * @param {Scene} scene Its board already shows the dealt cards.
 */
async function deal(dealer, { board, layout, next }) {
  const from = { ...inHandOf(layout, dealer), width: layout.trick[0].width * 0.7 };
  const held = [...board.hand.pieces.values()].sort((a, b) => a.pose.x - b.pose.x);
  const lasts = Math.min(MS.deal - 2 * MS.dealt, held.length * 160);
  const flights = held.map((piece, n) => piece.turnUpFrom(from, MS.dealt * 1.3, (n * lasts) / held.length));
  const backs = Math.min(BACKS_DEALT, held.length);
  for (let seat = 1; seat < layout.seats.length; seat++) {
    for (let n = 0; n < backs && seat !== dealer; n++) {
      const delay = ((n + seat / layout.seats.length) * lasts) / backs;
      flights.push(new Piece(board.cloth.node, "", from).leave(inHandOf(layout, seat), MS.dealt, delay));
    }
  }
  if (next?.trumps.card && !next.stock) flights.push(showTurned(next.trumps.card, dealer, { board, layout }));
  sound("trick");
  await Promise.all([...flights, board.cloth.faceUp?.turnUpFrom(layout.stock, MS.dealt * 1.3, lasts + MS.dealt / 2)]);
}

/**
 * With no stock, the card that sets trumps is shown to all, and then joins the dealer's hand.
 * @param {string} card
 * @param {number} dealer
 * @param {Omit<Scene, "next">} scene
 */
async function showTurned(card, dealer, { board, layout }) {
  const piece = new Piece(board.cloth.node, card, layout.trick[0]);
  await piece.turnUpFrom(inHandOf(layout, dealer), MS.dealt, 0);
  await wait(MS.deal - 2 * MS.dealt);
  await piece.leave(inHandOf(layout, dealer), MS.dealt);
}

/**
 * The reader's own card has flown at their tap, and does not fly again.
 * @param {{seat: number, card: string, best?: string}} played
 * @param {Omit<Scene, "next">} scene
 */
export async function play({ seat, card, best }, { board, layout }) {
  if (!board.cloth.trick.has(card)) {
    const from = board.hand.take(card) ?? inHandOf(layout, seat);
    if (!seat) board.hand.relax();
    sound("card");
    const piece = board.cloth.lay(card, layout.trick[seat]);
    piece.node.classList.toggle("flying", !seat); // over the hand and the prompt
    await piece.arriveFrom(from, MS.play);
    piece.node.classList.remove("flying");
  }
  if (best) board.cloth.crown(best);
}

/**
 * @param {import("./messages.js").Taken} taken
 * @param {Scene} scene
 */
async function gather({ seat, said }, { board, layout, next }) {
  board.dock.say(said);
  await wait(MS.rest);
  const pieces = [...board.cloth.trick.values()];
  board.cloth.trick.clear();
  if (next) board.bar.drawScores(next.scores, true);
  sound("trick");
  await Promise.all(pieces.map((piece) => piece.leave(inHandOf(layout, seat), MS.gather)));
}

/**
 * @param {import("./messages.js").Drawn} drawn
 * @param {Scene} scene
 */
async function draw({ seat, card, face_up }, { board, layout, next }) {
  const from = face_up ? layout.faceUp : layout.stock;
  if (next) board.cloth.drawStock(next.stock, face_up ? "" : next.face_up || (board.state?.face_up ?? ""), layout);
  if (seat || !next) new Piece(board.cloth.node, card, from).leave(inHandOf(layout, seat), MS.draw);
  else {
    board.hand.draw(atRest(next), layout, true);
    const piece = board.hand.pieces.get(card);
    if (face_up) piece?.arriveFrom(from, MS.draw);
    else piece?.turnUpFrom(from, MS.draw * 1.3, 0);
  }
  await wait(MS.betweenDraws);
}

/**
 * @param {import("./messages.js").Exchanged} exchanged
 * @param {Scene} scene
 */
async function exchange({ seat, taken, given }, { board, layout, next }) {
  const from = board.hand.take(given) ?? inHandOf(layout, seat);
  board.cloth.drawStock(board.state?.stock ?? 0, given, layout);
  if (!seat && next) board.hand.draw(atRest(next), layout, true);
  sound("card");
  await Promise.all([
    board.cloth.faceUp?.arriveFrom(from, MS.exchange),
    board.hand.pieces.get(taken)?.arriveFrom(layout.faceUp, MS.exchange) ??
      new Piece(board.cloth.node, taken, layout.faceUp).leave(inHandOf(layout, seat), MS.exchange),
  ]);
}
