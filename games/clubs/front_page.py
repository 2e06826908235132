"""What the front page shows of a player's clubs and tournaments."""

from games.accounts.models import User
from games.clubs.models import Club
from games.core.db.queries import fetch_all
from games.tournaments.models import Round, Tournament

_CLUBS, _TOURNAMENTS = 6, 3
# Every arrival asks this, and the ORM takes 3 ms to write it. The tournaments are the unfinished
# ones of `Tournaments.of_player`, without any whose round in play the player has finished.
_MINE = """
    SELECT t.id, t.name, t.weekly, c.name, t.created_at, t.next_round_at,
           r.opens_at, r.closes_at, r.finished_at
    FROM tournaments_tournament t
    LEFT JOIN tournaments_round r ON r.id = t.current_id
    LEFT JOIN clubs_club c ON c.id = t.club_id
    LEFT JOIN clubs_membership m ON m.club_id = t.club_id AND m.player_id = %s
    WHERE t.finished_at IS NULL
      AND t.id IN (
        SELECT tournament_id FROM tournaments_entrant
        WHERE player_id = %s AND NOT (removed OR "left")
        UNION ALL SELECT tournament_id FROM tournaments_tournament_organisers WHERE user_id = %s
        UNION ALL SELECT held.id
        FROM clubs_membership JOIN tournaments_tournament held USING (club_id)
        WHERE player_id = %s AND held.finished_at IS NULL
          AND held.id NOT IN (SELECT tournament_id FROM tournaments_entrant WHERE player_id = %s))
      AND (c.id IS NULL OR c.listed AND NOT t.members_only OR m.id IS NOT NULL)
      AND NOT EXISTS (
        SELECT 1 FROM play_game g
        WHERE g.player_id = %s AND g.mode = 'tournament' AND g.contest = t.id || '-' || r.number
          AND g.finished_at IS NOT NULL AND r.finished_at IS NULL)
    UNION ALL
    SELECT c.id, c.name, c.listing_asked AND NOT m.agrees_to_listing,
           NULL, NULL, NULL, NULL, NULL, NULL
    FROM clubs_membership m JOIN clubs_club c ON c.id = m.club_id
    WHERE m.player_id = %s AND c.closed_at IS NULL
"""


def clubs_and_tournaments(player: User) -> tuple[list[Club], list[Tournament]]:
    """Read their open clubs by name, and the tournaments that wait for them, in one query.

    The objects have only the fields that a list shows, and must not be saved. A club's
    `listing_asked` is true only while this player has yet to answer.
    """
    clubs, waiting = [], []
    rows = fetch_all(_MINE, *[player.pk] * _MINE.count("%s"))
    for pk, name, flag, club, created_at, starts, *round in rows:
        if created_at is None:
            clubs.append(Club(id=pk, name=name, listing_asked=flag))
            continue
        event = Tournament(id=pk, name=name, weekly=flag, club=club and Club(name=club))
        event.created_at, event.next_round_at = created_at, starts
        if round[0]:
            event.current = Round(opens_at=round[0], closes_at=round[1], finished_at=round[2])
        waiting.append(event)
    clubs.sort(key=lambda club: (club.name.lower(), club.pk))
    return clubs[:_CLUBS], sorted(waiting, key=Tournament.urgency)[:_TOURNAMENTS]
