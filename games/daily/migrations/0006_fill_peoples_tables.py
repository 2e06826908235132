"""Earlier results count as people's, so each people's table starts as a copy of everyone's."""

from django.db import migrations

_COLUMNS = {
    "daily_standing": "player_id, score, days, wins, moves, ms, game_id",
    "daily_tally": "score, players",
    "daily_movestally": "score, moves, players",
}


class Migration(migrations.Migration):
    dependencies = [("daily", "0005_three_tables")]

    operations = [
        migrations.RunSQL(
            # In order of id, which is how equal results are listed.
            f"INSERT INTO {table} (period, {columns}) "
            f"SELECT period || ':people', {columns} FROM {table} ORDER BY id",
            f"DELETE FROM {table} WHERE period LIKE '%:%'",
        )
        for table, columns in _COLUMNS.items()
    ]
