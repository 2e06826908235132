/** Gives the tests an empty `localStorage`, whose `state` can be set to "full" or "blocked". */
export function freshStorage() {
  const items = new Map();
  function reach() {
    if (storage.state === "blocked") throw new DOMException("No.", "SecurityError");
    return items;
  }
  const storage = {
    items,
    state: "working",
    get length() {
      return reach().size;
    },
    key: (index) => [...reach().keys()][index] ?? null,
    getItem: (key) => reach().get(key) ?? null,
    removeItem: (key) => void reach().delete(key),
    setItem(key, text) {
      if (storage.state === "full") throw new DOMException("No.", "QuotaExceededError");
      reach().set(key, text);
    },
  };
  globalThis.localStorage = storage;
  return storage;
}
