"""Deleting games and accounts. Ranked games stay, under no name, as others' places rest on them."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import NameField
from games.accounts.models import AccountKind, User
from games.accounts.names import name_key
from games.accounts.player_data import anonymise, erase_admin_log, lock_players, player_data
from games.coach.own_data import forget_games
from games.core.errors import Forbidden
from games.core.realtime.hub import hub
from games.core.text.words import filled
from games.play import log
from games.play.models import Game, newest_action
from games.play.writer import writer

_GAMES_AT_ONCE = 50
_ACTIONS_AT_ONCE = 3000


def delete_practice_game(game: Game) -> None:
    if game.ranked:
        raise Forbidden(_("Only a practice game can be deleted: others’ places rest on this one."))
    _delete(Game.objects.filter(pk=game.pk))


def delete_account(player: User) -> None:
    """Asking twice at once, or again after it was cut short, does no harm."""
    erase_admin_log(player)
    # Step by step at first, as on SQLite everyone's moves wait for a long transaction.
    for _turn, parts in groupby(player_data(), lambda each: each.turn):
        with writer.paused(), transaction.atomic():
            lock_players(player.pk)
            for each in parts:
                each.erase(player)
    practice = Game.objects.filter(player=player, ranked=False)
    for some in _in_batches(practice):
        _delete(Game.objects.filter(pk__in=some))
    # The account goes last, with anything that it has done meanwhile.
    with writer.paused(), transaction.atomic():
        lock_players(player.pk)
        if User.objects.filter(pk=player.pk).exclude(kind=AccountKind.DELETED).exists():
            for each in player_data():
                each.erase(player)
            _delete(practice)
            anonymise(player)


def _in_batches(games: QuerySet[Game]) -> Iterator[list[str]]:
    """Small ones: on SQLite, everyone's moves wait while a batch is deleted."""
    batch, actions = [], 0
    for game_id, seq in games.order_by("pk").values_list("pk", newest_action("seq")):
        batch.append(game_id)
        actions += seq or 0
        if len(batch) == _GAMES_AT_ONCE or actions >= _ACTIONS_AT_ONCE:
            yield batch
            batch, actions = [], 0


def _delete(games: QuerySet[Game]) -> None:
    followed = list(games.values_list("pk", "finished_at", "topic"))
    forget_games(games)
    with writer.paused():
        games.delete()
    log.terms_changed(game_id for game_id, finished_at, _topic in followed if finished_at is None)
    for topic in {topic for *_others, topic in followed if topic}:
        hub.publish_on_commit(topic)


class DeletionForm(forms.Form):
    name = NameField(_("Type it to confirm."))
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: User, *args: Any) -> None:
        super().__init__(*args)
        self._player = player
        self.fields["name"].label = _("Your name")
        self.fields["name"].widget.attrs["autocomplete"] = "off"
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != name_key(self._player.username):
            raise forms.ValidationError(
                filled(_("Type %(name)s to confirm."), name=self._player.username)
            )
        return self._player.username

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self._player, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
