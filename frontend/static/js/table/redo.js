/**
 * Remember undone moves until the game takes another path. Redo is an ordinary move.
 * @param {Pick<import("./table.js").Table, "session" | "watch">} table
 * @returns {() => string | undefined} The move that redo would play.
 */
export function followUndos(table) {
  const { session } = table;
  /** @type {string[]} */
  const undone = [];
  let { last } = session.snapshot;
  table.watch((event) => {
    if (event.type !== "change") return;
    const before = last;
    last = session.snapshot.last;
    if (event.cause === "undo" && before) undone.push(before.move);
    else if (event.cause === "move" && undone.at(-1) === last?.move) undone.pop();
    else if (event.cause !== "reveal" && event.cause !== "connection") undone.length = 0;
  });
  return () => undone.at(-1);
}
