// Where everything lies, for a window's size and the number of players. Places are centres, in stage pixels.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, angle: number}} Pose
 * @typedef {"bottom" | "right" | "top" | "left"} Side
 * @typedef {{form: "tall" | "flat" | "desk", scale: number, width: number, height: number}} Stage
 * @typedef {ReturnType<typeof layOut>} Layout
 */

const CARD_SHAPE = 1.55;
/** @type {Record<number, Side[]>} Play runs anticlockwise. */
const SIDES = { 2: ["bottom", "top"], 3: ["bottom", "right", "left"], 4: ["bottom", "right", "top", "left"] };
const DESIGNED_FOR = { tall: [375, 667], flat: [667, 375], desk: [1280, 800] };

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * The stage grows with the window. On a small phone it keeps its scale, so that targets keep their size.
 * @param {number} width
 * @param {number} height
 * @returns {Stage}
 */
export function stageFor(width, height) {
  const form = width < height * 1.15 ? "tall" : width >= 1024 && height >= 640 ? "desk" : "flat";
  const fit = Math.min(width / DESIGNED_FOR[form][0], height / DESIGNED_FOR[form][1]);
  const scale = form === "desk" ? fit : Math.max(1, fit);
  return { form, scale, width: width / scale, height: height / scale };
}

/**
 * @param {Stage} stage
 * @param {number} slots The places in the hand, empty ones included.
 * @returns {{poses: Pose[], cardWidth: number, top: number, rise: number}}
 */
export function layOutHand({ form, width, height }, slots) {
  /** @type {(count: number, card: number, step: number, y: number, tilt: number, sag: number) => Pose[]} */
  const row = (count, card, step, y, tilt, sag) =>
    Array.from({ length: count }, (_, n) => {
      const off = n - (count - 1) / 2;
      return { x: width / 2 + off * step, y: y + off * off * sag, width: card, angle: off * tilt };
    });
  if (form !== "tall") {
    const desk = form === "desk";
    const card = desk ? 122 : 76;
    const step = Math.min(
      card * (slots > 8 ? 0.81 : slots > 3 ? 0.95 : 1.04),
      (width - (desk ? 170 : 30) - card) / (slots - 1),
    );
    const y = height - (desk ? 128 : 42);
    const poses = row(slots, card, step, y, desk ? 1.2 : 0.9, desk ? 0.7 : 0.42);
    return { poses, cardWidth: card, top: y - (card * CARD_SHAPE) / 2, rise: card * 0.17 };
  }
  const small = height < 620;
  const across = slots > 4 ? Math.ceil(slots / 2) : slots;
  const widest = across < slots ? (small ? 61 : 72) : small ? 84 : 100;
  const step = Math.min(across < slots ? widest - 2 : widest + 4, (width - 26) / across);
  const card = Math.min(step + 2, widest);
  const front = height - (card * CARD_SHAPE) / 2 - (small ? 8 : 14);
  const back = across < slots ? front - (small ? 60 : 75) : front;
  const poses = [...row(across, card, step, back, 1.3, 1.1), ...row(slots - across, card, step, front, 1.3, 1.1)];
  return { poses, cardWidth: card, top: back - (card * CARD_SHAPE) / 2, rise: card * 0.13 };
}

/**
 * @param {Stage} stage
 * @param {{players: number, slots: number, hasStock: boolean, notesHeight: number, hasCalls: boolean}} table
 */
export function layOut(stage, table) {
  const hand = layOutHand(stage, table.slots);
  const sides = SIDES[table.players];
  const cloth = { tall, flat, desk }[stage.form](stage, table, hand.top);
  const { x, y, card, spread } = cloth.trick;
  const high = (card * CARD_SHAPE) / 2 + 4;
  /** @type {Record<Side, number[]>} */
  const offsets = {
    bottom: table.players === 2 ? [card * 0.53, spread, 3] : [0, spread, 1],
    top: table.players === 2 ? [-card * 0.53, -spread, -4] : [0, -spread, -1.5],
    right: [card + 8, table.players === 3 ? -Math.min(spread, high / 2) : 0, 5],
    left: [-card - 8, table.players === 3 ? -Math.min(spread, high / 2) : 0, -5],
  };
  const own = { x: stage.width / 2, y: hand.top + 60 };
  return {
    stage,
    hand,
    sides,
    seats: sides.map((side) => (side === "bottom" ? own : cloth.seats[side])),
    trick: sides.map((side) => {
      const [dx, dy, angle] = offsets[side];
      return { x: x + dx, y: y + dy, width: card, angle };
    }),
    bids: sides.map((side) => {
      if (side === "bottom" || side === "top") return { x, y: y + offsets[side][1] - 24 };
      const seat = cloth.seats[side];
      return { x: seat.x + Math.sign(x - seat.x) * (stage.form === "desk" ? 130 : 78), y: seat.y };
    }),
    stock: { ...cloth.stock, x: cloth.stock.x + cloth.stock.width * 0.36, angle: 4 },
    faceUp: { ...cloth.stock, x: cloth.stock.x - cloth.stock.width * 0.36, y: cloth.stock.y - 4, angle: -7 },
  };
}

/**
 * @callback Cloth
 * @param {Stage} stage
 * @param {Parameters<typeof layOut>[1]} table
 * @param {number} handTop
 * @returns {{
 *   seats: Record<"right" | "top" | "left", Point>,
 *   trick: Point & {card: number, spread: number},
 *   stock: Point & {width: number},
 * }}
 */

/** @type {Cloth} */
function tall({ width, height }, { players, hasStock, notesHeight, hasCalls }, handTop) {
  const small = height < 620;
  const top = players === 3 ? (hasStock ? 140 : 84) : small ? 104 : 134;
  // For two, the calls have room of their own. For more, they cover only the reader's empty place.
  const bottom = handTop - 78 - (players === 2 ? Math.max(56, notesHeight + (hasCalls ? 64 : 8)) : notesHeight);
  const room = bottom - top;
  const y = (top + bottom) / 2;
  const rows = { 2: 1.3, 3: 1.6, 4: 2 }[players] ?? 2;
  const card = clamp((room - 8) / rows / CARD_SHAPE, 50, players === 2 ? 76 : (width - 165) / 3);
  const high = card * CARD_SHAPE;
  const spread = clamp((room - high) / 2, 0, players === 2 ? high * 0.2 : high / 2 + 4);
  const beside = players === 2 && hasStock;
  const seatY = players === 3 ? Math.max(y - 56, hasStock ? 200 : 160) : y - 10;
  return {
    seats: { top: { x: width / 2, y: small ? 78 : 83 }, left: { x: 36, y: seatY }, right: { x: width - 36, y: seatY } },
    trick: { x: beside ? width / 2 + 86 : width / 2, y, card, spread },
    stock: beside ? { x: width / 2 - 102, y, width: card * 0.92 } : { x: 56, y: 98, width: small ? 40 : 48 },
  };
}

/** @type {Cloth} */
function flat({ width }, { players }, handTop) {
  const x = width / 2;
  const top = players === 3 ? 40 : 54;
  const room = handTop - 14 - top;
  const card = clamp((room - 8) / (players === 4 ? 2 : 1.4) / CARD_SHAPE, 48, players === 4 ? 62 : 70);
  const y = top + room / 2 - (players === 4 ? 0 : 16);
  const spread = Math.min((room - card * CARD_SHAPE) / 2, players === 2 ? 16 : players === 3 ? 36 : 51);
  const seatY = y - (players === 3 ? 34 : 42);
  const out = card * 1.5 + 58;
  return {
    seats: { top: { x, y: 27 }, left: { x: x - out, y: seatY }, right: { x: x + out, y: seatY } },
    trick: { x, y, card, spread },
    stock: players === 2 ? { x: x - 210, y: 116, width: 66 } : { x: x - 272, y: 102, width: 50 },
  };
}

/** @type {Cloth} */
function desk({ width }, { players, notesHeight }, handTop) {
  const x = width / 2;
  const bottom = handTop - 104 - notesHeight * 1.25;
  const room = bottom - 144;
  const y = 144 + room / 2 - (players === 4 ? 0 : 30);
  const card = players === 4 ? 104 : 112;
  const spread = Math.min((room - card * CARD_SHAPE) / 2, players === 2 ? 24 : players === 3 ? 56 : 85);
  return {
    seats: { top: { x, y: 66 }, left: { x: x - 522, y: 340 }, right: { x: x + 522, y: 340 } },
    trick: { x, y, card, spread },
    stock: { x: x - (players === 2 ? 280 : 320), y: players === 2 ? y : 262, width: players === 2 ? 108 : 92 },
  };
}
