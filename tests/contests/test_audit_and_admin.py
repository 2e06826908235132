import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from games.accounts.models import User
from games.contests.audit import differences
from games.contests.contest import RANKED
from games.play import pool
from games.play.chores import close_overdue_games
from games.play.models import Action, Deal, Game
from games.play.modes import Mode
from games.play.practice import start_practice
from games.play.submitting import end_game
from tests.support.deals import stock_deal
from tests.support.play import act, seal

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    """A ranked game, 60 moves in."""
    stock_deal()
    now = timezone.now()
    game = Game.objects.create(
        player=User.objects.create_user("owner"),
        deal=pool.draw(),
        mode="contest",  # of no app, so that only its log is audited
        opens_at=now,
        started_at=now,
        **RANKED,
    )
    act(game.pk, *game.deal.solution.split()[:60])
    return game


def test_an_honest_game_passes_the_audit(game, capsys):
    end_game(game.pk, "resign")
    call_command("audit")
    assert capsys.readouterr().out == "Games replayed: 1. None differs.\n"


def test_so_does_one_that_began_with_moves_made_elsewhere(game):
    seal(game.deal)
    imported = start_practice(game.player, game.deal, game.deal.solution.split(), seconds=90)
    assert differences(imported) == []


def test_so_does_one_that_starts_or_is_deleted_during_the_audit(game):
    game.started_at = None
    assert differences(game) == []
    Game.objects.all().delete()
    assert differences(game) == []


@pytest.mark.parametrize(
    ("tamper", "report"),
    [
        (lambda: Game.objects.update(cards_home=104), "cards_home is stored as 104"),
        (lambda: Game.objects.update(score_moves=1), "score_moves is stored as 1"),
        (lambda: Action.objects.filter(seq=9).delete(), "action 10 would be refused as stale"),
        (lambda: Action.objects.filter(seq=61).delete(), "its log has no ending"),
        (lambda: Action.objects.filter(seq=1).update(move="t10-s"), "refused as illegal"),
        (lambda: Action.objects.filter(seq=1).update(move="?"), "cannot be read"),
        (lambda: Action.objects.filter(seq=5).update(elapsed_ms=F("elapsed_ms") + 1), "action 5"),
        (lambda: Game.objects.update(closes_at=F("opens_at")), "refused as finished"),
        (lambda: Deal.objects.update(seed="0" * 64), "its deck is not the one"),
    ],
)
def test_the_audit_reports_what_differs(game, capsys, tamper, report):
    end_game(game.pk, "resign")
    tamper()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("audit")
    assert report in capsys.readouterr().out


def test_a_result_and_its_announcement_commit_together_and_once(game, monkeypatch):
    heard = []

    def fail_the_first_time(mode, game):
        heard.append(game.status)
        if len(heard) == 1:
            raise RuntimeError

    monkeypatch.setattr(Mode, "finished", fail_the_first_time)
    with pytest.raises(RuntimeError):
        end_game(game.pk, "close")
    assert (Game.objects.get().status, Action.objects.count()) == ("playing", 60)
    assert [end_game(game.pk, "close"), end_game(game.pk, "resign")] == [True, False]
    assert heard == ["closed", "closed"]


def test_the_admin_shows_a_deal_and_its_games_only_once_sealed(game, admin_client):
    def everything():
        pages = ["deal/", f"deal/{game.deal_id}/change/", "game/", f"game/{game.pk}/change/"]
        answers = [admin_client.get(f"/admin/play/{page}") for page in pages]
        assert [answer.status_code for answer in answers] == [200] * 4
        return "".join(answer.text for answer in answers)

    first_move = next(move for move in game.deal.solution.split() if move != "deal")
    secrets = [game.deal.seed, game.deal.deck, f"<td>{first_move}</td>", game.deal.solution]
    end_game(game.pk, "resign")
    assert [secret for secret in secrets if secret in everything()] == []
    seal(game.deal)
    assert [secret for secret in secrets if secret in everything()] == secrets
    assert admin_client.post(f"/admin/play/game/{game.pk}/change/").status_code == 403


@pytest.mark.parametrize("field", ["seed", "deck", "solution"])
def test_the_admins_filters_cannot_spell_a_secret_out(game, admin_client, field):
    for start in (getattr(game.deal, field)[:2], "zz"):
        answer = admin_client.get("/admin/play/deal/", {f"{field}__startswith": start})
        assert answer.status_code == 400
    offered = admin_client.get("/admin/play/deal/", {"in_pool__exact": "0", "grade": "easy"})
    assert offered.status_code == 200


def test_one_damaged_game_holds_up_no_other_deadline(game):
    sound = Game.objects.create(player=game.player, deal=game.deal, closes_at=game.opens_at)
    Game.objects.filter(pk=game.pk).update(closes_at=timezone.now())
    Action.objects.filter(seq=1).update(move="t10-s")
    with pytest.raises(ExceptionGroup, match=game.pk):
        close_overdue_games()
    assert Game.objects.get(pk=sound.pk).status == "closed"
