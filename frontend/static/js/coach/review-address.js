/** @param {string | {save: {deal: string, rules: string, moves: string[]}}} game */
export function reviewAddress(game) {
  if (typeof game === "string") return `/games/${game}/review`;
  const { deal, rules, moves } = game.save;
  return `/review#deal=${deal}&rules=${rules}&moves=${moves.join(",")}`;
}
