/** Letters and digits. `crypto.randomUUID` is missing over plain HTTP. */
export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}
