"""The first release stored English sentences."""

from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_NEEDS = {
    **{f"the A{suit}": {"code": "the_ace", "suit": suit} for suit in "♣♠♥♦"},
    **{f"a {colour} Ace": {"code": f"{colour}_ace"} for colour in ("red", "black")},
}
_WHY_LOST = {
    "Every line was tried, and none wins.": {"code": "no_line_wins"},
    **{
        f"A foundation needs {words} to start, and the last one has left in a run.": {
            "code": "ace_gone",
            "need": need,
        }
        for words, need in _NEEDS.items()
    },
}


def store_codes(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    """Only reviews are kept for good. Other answers and failures would expire within the hour."""
    jobs = apps.get_model("coach", "Job").objects.using(editor.connection.alias)
    jobs.filter(error__contains=" ").delete()
    for pk, result in list(jobs.filter(solver_version=1).values_list("pk", "result")):
        job, result = jobs.filter(pk=pk), result or {}
        if isinstance(result.get("reason"), str):
            job.filter(due_at=None).delete()
            job.update(result=None)
        elif (sentence := str(result.get("why_lost"))) in _WHY_LOST:
            job.update(result={**result, "why_lost": _WHY_LOST[sentence]})


class Migration(migrations.Migration):
    dependencies = [("coach", "0007_one_job")]

    operations = [migrations.RunPython(store_codes, migrations.RunPython.noop)]
