import httpx
import pytest
from django.db.models import F
from prometheus_client.parser import text_string_to_metric_families

from games.table.models import Step
from tests.rig.processes import eventually
from tests.rig.sites import METRICS_TOKEN
from tests.rig.tables import person, start_game


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False, timeout=30)


def metrics(site):
    """Each sample, summed over the web processes."""
    totals = {}
    for url in site.urls:
        page = get(f"{url}/metrics", Authorization=f"Bearer {METRICS_TOKEN}").raise_for_status().text
        for sample in (sample for family in text_string_to_metric_families(page) for sample in family.samples):
            totals[sample.name] = totals.get(sample.name, 0) + sample.value
    return totals


def test_a_working_site_is_healthy_under_any_host_name(site):
    eventually(lambda: get(f"{site.url}/healthz").is_success)
    answer = get(f"{site.url}/healthz", Host="web1:8000")
    assert answer.json() == {"database": True, "channel_layer": True, "clock_sweep": True}


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", METRICS_TOKEN, "Bearer ключ".encode()])
def test_metrics_are_not_public(site, authorization):
    answer = get(f"{site.url}/metrics", Authorization=authorization)
    assert answer.status_code == 403
    assert "durak_" not in answer.text


def test_metrics_follow_sockets_tables_moves_and_a_late_clock(site, join):
    before = eventually(lambda: (now := metrics(site))["durak_sockets"] == now["durak_tables"] == 0 and now)
    anna, boris = person(), person()
    game = start_game([anna, boris], hands="7H KC | 7S 9H")
    seats = [join(game.room, anna), join(game.room, boris)]
    seats[0].play("attack 7H")
    during = eventually(lambda: (now := metrics(site))["durak_sockets"] == 2 and now)
    assert during["durak_tables"] == len(site.urls)
    assert during["durak_move_seconds_count"] == before["durak_move_seconds_count"] + 1
    assert during["durak_live_games"] >= 1

    Step.objects.filter(game=game).update(at=F("at") - 1000, due_at=F("due_at") - 1000)
    lateness = "durak_clock_lateness_seconds_sum"
    eventually(lambda: metrics(site)[lateness] > before[lateness] + 900)
    for seat in seats:
        seat.close()
    eventually(lambda: (now := metrics(site))["durak_sockets"] == now["durak_tables"] == 0)
