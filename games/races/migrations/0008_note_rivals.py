"""Each change of rating notes the rival as they were before it. A newcomer is noted already."""

from django.db import migrations

_BEFORE = """
    FROM races_seat mine
    JOIN races_seat theirs ON theirs.race_id = mine.race_id AND theirs.id <> mine.id
    JOIN races_ratingchange rival ON rival.seat_id = theirs.id
    JOIN races_ratingchange earlier ON earlier.player_id = rival.player_id AND NOT earlier.void
        AND earlier.format = rival.format AND earlier.among = rival.among
        AND earlier.matches = rival.matches - 1
    WHERE mine.id = races_ratingchange.seat_id"""


class Migration(migrations.Migration):
    dependencies = [("races", "0007_people_and_programs")]

    operations = [
        migrations.RunSQL(
            f"""UPDATE races_ratingchange
            SET (rival_mu, rival_sigma) = (SELECT earlier.mu, earlier.sigma {_BEFORE})
            WHERE EXISTS (SELECT 1 {_BEFORE})""",
            migrations.RunSQL.noop,
        )
    ]
