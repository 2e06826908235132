/** Passing animations that change nothing: the refusal, the hint, the win and a move's head start. */

import { colourOf } from "../rules/cards.js";
import { afterPaint } from "./card-layer.js";
import { part } from "./elements.js";
import { boxOf } from "./layout.js";
import { faceUp } from "./names.js";

/** @import {Board, Option} from "./board.js" */

/**
 * @param {Board} board
 * @param {string} pile
 */
export function shake({ cards, piles, scene, layout, pace }, pile) {
  const mark = piles.marks[pile];
  if (!mark) return;
  const ring = "0 0 0 3px #ff8f85";
  mark.animate({ boxShadow: [ring, ring, "0 0 0 3px transparent"] }, 600);
  const transform = [0, -1, 1, -0.6, 0.4, 0].map(
    (by) => `translateX(${by * layout.cardWidth * 0.08}px)`,
  );
  const showing = cards.elementsAt({ pile, count: faceUp(scene.view, pile).length });
  for (const element of [mark, ...showing]) element.animate({ transform }, 320 * pace);
}

/**
 * Sends a ghost of the hinted card along its move.
 * @param {Board} board
 * @param {Option} option
 */
export function rehearse({ cards, layout, scene, pace }, { from, count, to }) {
  const [head] = cards.elementsAt({ pile: from, count });
  if (!head || !to || !pace) return [];
  const ghost = part(cards.element, "playing-card board-ghost");
  ghost.append(...[...head.children].map((face) => face.cloneNode(true)));
  const { x, y } = boxOf(layout, scene.view, { pile: to, count: 1 });
  const end = `${x}px ${y + (faceUp(scene.view, to).length ? layout.cardWidth / 3 : 0)}px`;
  const flight = ghost.animate(
    { translate: [head.style.translate, end, end], opacity: [0.9, 0.9, 0], easing: "ease-in-out" },
    { duration: 1100 * pace, iterations: 2 },
  );
  flight.onfinish = flight.oncancel = () => ghost.remove();
  return [flight];
}

/**
 * The cards fly out to form a roulette wheel, red and black by turns, which spins and goes home.
 * @param {Board} board
 */
export function spinWheel({ cards, layout, pace }) {
  if (!pace) return [];
  const all = Object.keys(cards.piles).flatMap((pile) =>
    cards.elementsAt({ pile, count: Infinity }),
  );
  const [reds, blacks] = ["red", "black"].map((colour) =>
    all.filter(({ dataset }) => dataset.card && colourOf(dataset.card) === colour),
  );
  const wheel = reds.flatMap((red, index) => (blacks[index] ? [red, blacks[index]] : [red]));
  const { width, height, cardWidth, cardHeight } = layout;
  const radius = Math.min(width, height) * 0.47;
  const size = Math.min(1, (radius * 0.36) / cardHeight);
  const half = Math.ceil(wheel.length / 2);
  return wheel.map((card, index) => {
    const inner = index >= half;
    const start = ((index % half) / half) * 360;
    const reach = (radius / size) * (inner ? 0.62 : 1);
    /** @type {(angle: number, out: number) => string} */
    const swung = (angle, out) =>
      `rotate(${angle}deg) translate(${(-cardWidth / 2) * out}px, ${-reach * out}px)`;
    const turns = inner ? -360 : 360;
    const hub = { translate: `${width / 2}px ${height / 2}px`, scale: size };
    card.style.zIndex = String(400 + index);
    const spin = card.animate(
      [
        { transform: swung(0, 0), easing: "ease-out" },
        { ...hub, transform: swung(start, 1), offset: 0.18, easing: "ease-in-out" },
        { ...hub, transform: swung(start + turns, 1), offset: 0.84, easing: "ease-in-out" },
        { transform: swung(turns + (start > 180 ? 360 : 0), 0) },
      ],
      5200 * pace,
    );
    spin.onfinish = spin.oncancel = () => card.style.removeProperty("z-index");
    return spin;
  });
}

/** Whatever the player does next must find the move made. */
const INTERRUPTIONS = ["pointerdown", "keydown", "visibilitychange"];

/**
 * Starts a tapped move's cards gliding one frame before the move is reported. That frame only moves
 * layers, so even a slow phone answers at once, and does the rest while the cards are in the air.
 * @param {Board} board
 * @param {Option} option
 * @param {() => void} report
 */
export function giveHeadStart(board, option, report) {
  const { scene, layout, root, cards, piles } = board;
  // A deal that cannot be undone is asked about first, so it must not seem to have begun.
  if (!board.pace || "keyed" in root.dataset || (option.final && !option.to)) return report();

  if (option.to) {
    const target = boxOf(layout, scene.view, { pile: option.to, count: 1 });
    cards.setOff({ pile: option.from, count: option.count }, target);
  } else {
    piles.drawOutRow(true);
  }

  const waiting = new AbortController();
  const finish = () => {
    if (waiting.signal.aborted) return;
    waiting.abort();
    piles.drawOutRow(false);
    report();
    // The page may have held the move back, and then the cards return.
    if (board.scene === scene) board.draw();
  };
  for (const type of INTERRUPTIONS) {
    addEventListener(type, finish, { capture: true, signal: waiting.signal });
  }
  afterPaint(finish);
}
