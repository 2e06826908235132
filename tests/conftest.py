import gc
import os
import shutil

import pytest
from django.conf import settings
from django.test import override_settings
from hypothesis import settings as hypothesis_settings

from rouge_noir import catalogues
from tests.support.accounts import mark_authenticated
from tests.support.services import Postgres, Redis
from tests.support.site import Site
from tools.messages.pseudo import collect_with_pseudo_language

# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

gc.set_threshold(50_000)  # the default spends seconds on looking through what pytest has collected

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def compiled_catalogues():
    """Compiles them as a server does when it starts, for the tests that start none."""
    for language, catalogue in catalogues.read_all().items():
        catalogues.write_for_django(language, catalogue, settings.LOCALE_PATHS[0])


def pytest_itemcollected(item):
    if "site_factory" in item.fixturenames:
        item.add_marker("slow")
        if "new_site" in item.fixturenames or "shared_site" not in item.fixturenames:
            item.add_marker("own_server")


def migrate_template(directory, postgres=None):
    """Once, because copying a database is much quicker than migrating each site's."""
    url = postgres.url("template1") if postgres else ""
    Site(directory, DATABASE_URL=url).run("migrate", check=True)


@pytest.fixture(scope="session")
def site_factory(tmp_path_factory, django_db_blocker):
    """Makes sites that are not yet started. With `empty`, one has never been migrated."""
    static, template = tmp_path_factory.mktemp("static"), tmp_path_factory.mktemp("template")
    migrate_template(template, settings.POSTGRES)
    with override_settings(STATIC_ROOT=static / settings.RELEASE):
        collect_with_pseudo_language()

    def make(empty=False, **options):
        directory = tmp_path_factory.mktemp("site")
        if settings.POSTGRES and "DATABASE_URL" not in options:
            options["DATABASE_URL"] = settings.POSTGRES.new_database(empty)
        if not empty:
            for file in template.glob("*.sqlite3*"):
                shutil.copy(file, directory)
        options.setdefault("ROUGE_NOIR_STATIC_DIR", str(static))
        return Site(directory, unblock=django_db_blocker.unblock, **options)

    return make


@pytest.fixture(scope="session")
def shared_site(site_factory):
    site = site_factory().start()
    yield site
    site.close()


@pytest.fixture
def site(shared_site):
    """One server for all the tests that do not disturb it. A traceback in its log fails a test."""
    logged_before = len(shared_site.log)
    yield shared_site
    assert "Traceback" not in (log := shared_site.log[logged_before:]), log


@pytest.fixture
def new_site(site_factory):
    """Starts a server for this test alone: `new_site(workers=True, NAME="value")`.

    `new_site(beside=other)` starts a second process on the same data.
    """
    sites = []

    def start(beside=None, **options):
        sites.append(beside.twin(**options) if beside else site_factory(**options))
        return sites[-1].start()

    yield start
    for site in sites:
        site.close()
    for site in sites:
        assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module")
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    server = Postgres()
    migrate_template(tmp_path_factory.mktemp("template"), server)
    yield server
    server.remove()


@pytest.fixture
def cluster(postgres, redis, new_site):
    """Two web processes on PostgreSQL and Redis."""
    first = new_site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    return first, new_site(beside=first)


@pytest.fixture
def admin_client(admin_client):
    mark_authenticated(admin_client.session)
    return admin_client
