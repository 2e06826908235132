"""One round for 1,000 players: `python -m benchmarks.tournament`. See docs/performance.md."""

import argparse
import asyncio
import contextlib
import gc
import multiprocessing
import os
import resource
import secrets
import sys
import time
from datetime import datetime

import orjson
from django.db import transaction

from benchmarks.race import open_socket
from benchmarks.server.crowd import MOVES_A_SECOND, steady_play
from benchmarks.server.players import DEAL, Script, seat_players
from benchmarks.server.stacks import STACKS, cpu_seconds, percentile, running_site
from games.play import log
from games.play.models import Deal, Game
from games.play.practice import numbered_deal
from games.tournaments.models import Entrant
from tests.support.races import post

CARDS_WITHIN_SECONDS, TARGET_MS = 5, 50


def follow_feeds(port, tournament, sessions, pipe):
    """Each player's feed, in a process of its own, so that reading delays no move's timing."""

    async def follow(index, socket):
        told, size = False, 0
        async for text in socket:
            size += len(text)
            if (
                not told
                and text.startswith('{"type":"me"')
                and (game := orjson.loads(text)["game"])
            ):
                told = True
                pipe.send((index, game))
            elif '"status":"finished"' in text:
                return time.time(), size
        raise ConnectionError("A feed was cut off before the end.")

    async def crowd():
        path, following = f"/ws/v1/standings/tournament/{tournament}", []
        for index, session in enumerate(sessions):
            socket = await open_socket(port, path, {"Cookie": f"rouge_noir_session={session}"})
            following.append(asyncio.create_task(follow(index, socket)))
        pipe.send("all here")
        pipe.send(await asyncio.gather(*following))

    asyncio.run(crowd())


def hold_tournament(site, players):
    """Its deal has the cards of the one that the players' script was made for."""
    host = site.person()
    tournament = post(host, "/tournaments", name="Benchmark", rounds=1)["id"]
    with site.database():
        cards = numbered_deal(DEAL)
        Deal.objects.update(in_pool=False)
        for _ in range(3):  # the daily may take some
            seed = secrets.token_hex(32)
            Deal.objects.create(rules=cards.rules, deck=cards.deck, seed=seed, in_pool=True)
        games = Game.objects.filter(pk__in=[player.game_id for player in players])
        accounts = games.values_list("player", flat=True)
        Entrant.objects.bulk_create(
            Entrant(tournament_id=tournament, player_id=pk) for pk in accounts
        )
    return host, tournament


async def timed_play(name, site, players, seconds):
    gc.collect()
    gc.disable()  # the client's own pauses are not the server's
    cpu = cpu_seconds(site.process)
    latencies = await steady_play(players, seconds)
    gc.enable()
    busy = (cpu_seconds(site.process) - cpu) / seconds
    spread = ", ".join(f"p{p} {percentile(latencies, p / 100):.1f}" for p in (50, 99))
    print(f"  {name}: moves in ms: {spread}, worst {max(latencies):.1f}; {busy:.0%} of a core")
    return percentile(latencies, 0.99)


async def baseline(site, players, seconds):
    began = time.perf_counter()
    await asyncio.gather(*(player.connect() for player in players))
    print(f"  practice: all connect and see cards in {time.perf_counter() - began:.2f} s")
    await timed_play("practice", site, players, seconds)
    await asyncio.gather(*(player.socket.close() for player in players))


async def sit_down(player, game_id):
    player.game_id = game_id
    await player.connect()
    while player.state["view"] is None:
        player.state = orjson.loads(await player.socket.recv())
    return time.time()


def play_ahead(site, script, count):
    """Gives each game of the round so many moves, since ending it replays them all."""
    rows = [log.row_of("", state)[1:] for state in script.states(count)]
    with site.database(), transaction.atomic():
        for game_id in Game.objects.filter(mode="tournament").values_list("pk", flat=True):
            # A second apart, or the checks of fair play would take them for a machine's.
            spaced = [
                (game_id, *row[:4], row[4] + 1000 * (row[0] - count), *row[5:]) for row in rows
            ]
            log.insert(spaced)


async def one_round(site, host, tournament, players, pipe, options):
    def organise(route):
        return asyncio.create_task(
            asyncio.to_thread(post, host, f"/tournaments/{tournament}/{route}")
        )

    started, seated = await organise("start-round"), []
    if options.moves:
        play_ahead(site, players[0].script, options.moves)
    for _ in players:
        index, game_id = pipe.recv() if pipe.poll() else await asyncio.to_thread(pipe.recv)
        seated.append(asyncio.create_task(sit_down(players[index], game_id)))
    opens_at = datetime.fromisoformat(started["opens_at"]).timestamp()
    late = max(await asyncio.gather(*seated)) - opens_at
    print(f"  tournament: all see cards {late:.2f} s after the countdown's end")
    p99 = await timed_play("tournament", site, players, options.seconds)
    began = time.time()
    assert (await organise("end-round"))["players"] == len(players)
    ends, sizes = zip(*await asyncio.to_thread(pipe.recv), strict=True)
    print(f"  from ending the round until all have the result: {max(ends) - began:.2f} s")
    print(f"  a player's feed took up to {max(sizes) / 1000:.0f} KB")
    return late < CARDS_WITHIN_SECONDS and p99 < TARGET_MS


def measure(stack, options):
    print(f"{STACKS[stack]}: {options.players:,} players, {MOVES_A_SECOND} moves a second")
    with running_site(stack) as site, contextlib.ExitStack() as running:
        players = seat_players(site, options.players, Script(opening=60), 0)
        asyncio.run(baseline(site, players, options.seconds))
        host, tournament = hold_tournament(site, players)
        processes = multiprocessing.get_context("spawn")
        pipe, their_end = processes.Pipe()
        arguments = (site.port, tournament, [player.session_key for player in players], their_end)
        feeds = processes.Process(target=follow_feeds, args=arguments)
        feeds.start()
        running.callback(feeds.kill)
        their_end.close()
        pipe.recv()
        return asyncio.run(one_round(site, host, tournament, players, pipe, options))


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tournament")
    parser.add_argument("--on", nargs="+", choices=STACKS, default=list(STACKS))
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=30, help="of play, in each of two parts")
    parser.add_argument("--moves", type=int, default=120, help="that each game starts with")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    met = [measure(stack, options) for stack in options.on]
    if not all(met):
        sys.exit(f"Cards took over {CARDS_WITHIN_SECONDS} s, or the p99 is over {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
