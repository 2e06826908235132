/** Quick, but inside the server's limit on actions. */
const UNDO_MS = 55;

/**
 * Undo moves one by one. False if the player steps in, or the table cannot go back that far.
 * @param {import("../table/table.js").Table} table
 * @param {number} count
 */
export async function rewind(table, count) {
  const { session, signal } = table;
  for (let left = count; left > 0 || session.snapshot.pending > 0; ) {
    // A move made before the page was loaded is known only once the server has answered.
    if (left > 0 && session.snapshot.canUndo) {
      const before = table.revision;
      session.undo();
      if (table.revision === before) return false;
      left -= 1;
    } else if (session.snapshot.pending === 0) return false;
    const { revision } = table;
    await new Promise((resolve) => setTimeout(resolve, UNDO_MS));
    if (revision !== table.revision || signal.aborted) return false;
  }
  return true;
}
