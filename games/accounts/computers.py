"""The accounts of the site's own rivals: one for each level, made on first use."""

from django.contrib.auth.hashers import make_password

from games.accounts.models import AccountKind, User

# No player's name can have a comma, so these are never taken.
_NAMES = {level: f"Computer, level {level}" for level in range(1, 6)}
_LEVELS = {name: level for level, name in _NAMES.items()}


def account_for(level: int) -> User:
    if level not in _NAMES:
        raise ValueError(f"A computer's level is from 1 to {len(_NAMES)}, not {level!r}.")
    account, _ = User.objects.get_or_create(
        username=_NAMES[level],
        kind=AccountKind.COMPUTER,
        defaults={"password": make_password(None)},
    )
    return account


def level_of(user: User) -> int | None:
    """None for anyone but a computer."""
    return level_named(user.username) if user.kind == AccountKind.COMPUTER else None


def level_named(name: str) -> int | None:
    return _LEVELS.get(name)
