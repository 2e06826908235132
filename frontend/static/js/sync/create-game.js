import { api } from "../site/api.js";

/**
 * Start a practice game.
 * @param {object} request The body of `POST /api/v1/games`.
 * @returns {Promise<string>} The address of its table.
 */
export async function createGame(request) {
  const { id } = await api("POST", "/games", request);
  return `/games/${id}`;
}
