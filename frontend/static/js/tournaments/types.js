/**
 * @typedef {import("../contests/standings-table.js").PlayerKind} PlayerKind
 *
 * @typedef {object} Total A player's line in the overall standings.
 * @property {number | null} rank
 * @property {boolean} joint
 * @property {string} player
 * @property {PlayerKind} kind
 * @property {number} points
 * @property {(number | null)[]} round_points
 * @property {number | null} dropped The round that does not count.
 * @property {boolean} left
 *
 * @typedef {import("../contests/types.js").Standing & Points} Result A player's line in one round.
 * @typedef {object} Points
 * @property {number | null} points Null until the round is over.
 * @property {"absent" | "struck" | "held" | "program" | "removed" | "second_look" | null} void
 * @property {string | null} game Null until the deal is sealed.
 *
 * @typedef {object} Round
 * @property {number} round
 * @property {boolean} final
 * @property {number} playing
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
 * @typedef {object} Tournament As the API and the feed give it.
 * @property {string} id
 * @property {string} url
 * @property {string} name
 * @property {string | null} code
 * @property {"waiting" | "countdown" | "running" | "between" | "finished"} status
 * @property {boolean} cancelled
 * @property {number} round
 * @property {number} rounds
 * @property {"sprint" | "full"} format
 * @property {number} minutes
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {"live" | "open"} pace
 * @property {boolean} drop_worst
 * @property {boolean} guests
 * @property {boolean} programs
 * @property {boolean} weekly
 * @property {number} days
 * @property {{name: string, url: string} | null} club
 * @property {string[]} organisers
 * @property {string | null} next_round_at
 * @property {string | null} next_deadline
 * @property {string | null} opens_at
 * @property {string | null} resumes_at
 * @property {string | null} closes_at
 * @property {string | null} following Next week's id.
 * @property {number} players
 * @property {PastRound[]} history
 * @property {Total[]} standings The first few.
 */

export {};
