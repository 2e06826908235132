from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection

from rouge_noir.hosting import backups, rotation, upgrades
from rouge_noir.hosting.data_folder import database_files, tell_host


class Command(migrate.Command):
    """Every command that uses the database runs this one first."""

    help = "Save a backup, then bring the database up to date in one transaction."
    stealth_options = ("restoring",)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["database"] != DEFAULT_DB_ALIAS or options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with upgrades.one_process_at_a_time():
            applied = upgrades.applied_migrations()
            if upgrades.is_newer(applied):
                raise upgrades.newer_release_error()
            if applied == upgrades.known_migrations() and not options["app_label"]:
                if options["verbosity"]:
                    self.stdout.write("The database is up to date.")
                return
            for path in database_files():
                path.chmod(0o600)
            if applied:
                _back_up_first(applied)
            with upgrades.all_or_nothing():
                super().handle(*args, **options)
        if not applied and options.get("restoring"):
            tell_host("There was no site here, so the backup is making a new one.")
        elif not applied:
            tell_host(
                "There was no site here, so a new, empty one has been made. For an existing site, "
                "set ROUGE_NOIR_DATA_DIR and DATABASE_URL as its service does."
            )

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action.endswith("apply_success") and connection.vendor == "postgresql":
            connection.check_constraints()  # or the next could not alter a table that this changed
        super().migration_progress_callback(action, *args, **kwargs)


def _back_up_first(applied: upgrades.Migrations) -> None:
    # A first start that was cut short may have left tables, but no accounts to save.
    if not (rotation.is_automatic() and {"accounts", "sessions"} <= {app for app, _ in applied}):
        tell_host("Upgrading the database. Backups are your job, so none is made first.")
        return
    try:
        tell_host(f"Upgrading the database. It was saved as {backups.save(rotation.Kind.UPGRADE)}")
    except OSError as error:
        raise backups.not_saved(error) from None
