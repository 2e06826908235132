from django.urls import path
from ninja import NinjaAPI

from games.accounts.auth import SIGNED_IN
from games.contests.contest import contest_named
from rouge_noir import urls

api = NinjaAPI(urls_namespace="duel", auth=SIGNED_IN)


@api.post("/start")
def start(request):
    return contest_named("duel").start(request.user)


urlpatterns = [path("duels/", api.urls), *urls.urlpatterns]
