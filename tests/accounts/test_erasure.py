import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from games.accounts.models import ApiToken, User
from games.daily.models import Attempt
from games.players.deletion import delete_account
from tests.support.dailies import hold_challenge, post_result

pytestmark = pytest.mark.django_db


def test_only_the_admins_entries_about_the_deleted_account_go(admin_user):
    api, bo = User.objects.create_user("API"), User.objects.create_user("Bo")
    ApiToken.issue(bo)
    post_result(hold_challenge(), api, 5)
    for about in (api, Attempt.objects.get(), bo, ApiToken.objects.get()):
        LogEntry.objects.log_actions(admin_user.pk, [about], CHANGE)
    delete_account(api)
    assert sorted(entry.object_repr for entry in LogEntry.objects.all()) == ["API token", "Bo"]


def test_a_deleted_accounts_admin_form_saves_and_grants_nothing(admin_client):
    ada = User.objects.create_user("Ada")
    delete_account(ada)
    form = {"username": ada.username, "is_active": "on", "is_staff": "on"}
    address = f"/admin/accounts/user/{ada.pk}/change/"
    assert ada.username in admin_client.get(address).text
    assert admin_client.post(address, form).status_code == 302
    ada.refresh_from_db()
    assert (ada.is_deleted, ada.is_staff) == (True, False)
