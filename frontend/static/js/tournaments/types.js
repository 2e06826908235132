/**
 * @typedef {import("../contests/standings-table.js").Ranked & Tally} Total A line in the standings.
 * @typedef {object} Tally
 * @property {boolean} joint
 * @property {number} points
 * @property {(number | null)[]} round_points
 * @property {number | null} dropped The round that does not count.
 * @property {boolean} left
 *
 * @typedef {import("../contests/lead.js").Standing & Points} Result A player's line in one round.
 * @typedef {object} Points
 * @property {number | null} points Null until the round is over.
 * @property {"absent" | "struck" | "held" | "program" | "removed" | "second_look" | null} void
 * @property {string | null} game Null until the deal is sealed.
 *
 * @typedef {object} Round
 * @property {number} round
 * @property {boolean} final
 * @property {number} finished
 * @property {number} players
 * @property {string | null} ends_at
 * @property {Result[]} rows
 * @property {Result | null} [mine]
 * @property {string | null} [my_game]
 *
 * @typedef {object} PastRound
 * @property {number} number
 * @property {string | null} finished_at
 * @property {string | null} fingerprint
 * @property {string | null} seed
 * @property {{player: string, game: string}[]} winners
 *
 * @typedef {object} Me
 * @property {boolean} joined
 * @property {boolean} removed
 * @property {boolean} organiser Named as one. A club's organisers need not be.
 * @property {string | null} club_link They have this.
 * @property {string | null} game In this round.
 * @property {Total | null} standing
 * @property {Result | null} [result]
 *
 * @typedef {Details & import("../contests/clock.js").Times} Tournament As the API and the feed give it.
 * @typedef {object} Details
 * @property {string} id
 * @property {string} url
 * @property {string} name
 * @property {"waiting" | "countdown" | "running" | "between" | "finished"} status
 * @property {boolean} cancelled
 * @property {number} round
 * @property {number} rounds
 * @property {"sprint" | "full"} format
 * @property {number} minutes
 * @property {"live" | "open"} pace
 * @property {boolean} weekly
 * @property {number} days
 * @property {{name: string, url: string} | null} club
 * @property {string[]} organisers
 * @property {string | null} next_round_at
 * @property {string | null} next_deadline
 * @property {string | null} following Next week's id.
 * @property {number} players
 * @property {PastRound[]} history
 * @property {Total[]} standings The first few.
 */

export {};
