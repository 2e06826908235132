/** Writes a guest's game as a record. The engine's reader is the only one. */

const MOVES_PER_LINE = 10;

/** @param {{deal: string, rules: string, moves: string[], aids: string[]}} save @param {string} [seed] a past daily's */
export function writeRecord({ deal, rules, moves, aids }, seed) {
  const cards = seed ? `Seed: ${seed}` : `Deal: ${deal}`;
  const lines = ["Rouge et Noir record, version 1", `Rules: ${rules}`, cards];
  if (aids.length > 0) lines.push(`Aids: ${[...aids].sort().join(", ")}`);
  lines.push(`Moves: ${moves.length}`);
  for (let start = 0; start < moves.length; start += MOVES_PER_LINE) {
    lines.push(moves.slice(start, start + MOVES_PER_LINE).join(" "));
  }
  return [...lines, "End", ""].join("\n");
}
