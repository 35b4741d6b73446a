import re
import subprocess

import pytest

from durak_site import environment
from tests.rig import sites
from tests.rig.deployment import COMPOSE, command_of, settings_for
from tests.rig.processes import ROOT, free_port

PUBLIC = settings_for("https://durak.example.org", "postgres://durak:hunter2@127.0.0.1:1/durak", "redis://127.0.0.1:1")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"REDIS_URL": ""}, "without REDIS_URL"),
        ({"DATABASE_URL": " "}, "without DATABASE_URL"),
        ({"DATABASE_URL": "mysql://durak:hunter2@db/durak"}, "DATABASE_URL must"),
        ({"DATABASE_URL": "postgres://durak:hunter2@db"}, "DATABASE_URL must"),
        ({"DATABASE_URL": "postgres://durak:hunter2/@db/durak"}, "DATABASE_URL must"),
        ({"REDIS_URL": "redis:6379"}, "REDIS_URL must"),
        ({"DURAK_SITE_URL": "http://durak.example.org"}, "DURAK_SITE_URL must"),
        ({"DURAK_SITE_URL": "durak.example.org"}, "DURAK_SITE_URL must"),
        ({"DURAK_SITE_URL": "https://*"}, "DURAK_SITE_URL must"),
        ({"DURAK_SITE_URL": "https://.example.org"}, "DURAK_SITE_URL must"),
        ({"DURAK_SITE_URL": "https://example.org/durak"}, "DURAK_SITE_URL must"),
        ({"DURAK_SITE_URL": "https://дурак.рф"}, "ASCII"),
        ({"DURAK_PROXY_COUNT": ""}, "needs DURAK_PROXY_COUNT"),
        ({"DURAK_PROXY_COUNT": "one"}, "DURAK_PROXY_COUNT must"),
        ({"DURAK_SECRET_KEY": ""}, "needs DURAK_SECRET_KEY"),
        ({"DURAK_SECRET_KEY": "hunter2"}, "DURAK_SECRET_KEY must"),
        ({"DURAK_SECRET_KEY": "ab" * 40}, "DURAK_SECRET_KEY must"),
        ({"DURAK_METRICS_TOKEN": "hunter2"}, "DURAK_METRICS_TOKEN must"),
        ({"DURAK_RATE_LIMIT_FACTOR": "0"}, "DURAK_RATE_LIMIT_FACTOR must"),
        ({"DURAK_RATE_LIMIT_FACTOR": "nan"}, "DURAK_RATE_LIMIT_FACTOR must"),
        ({"DURAK_RATE_LIMIT_FACTOR": "double"}, "DURAK_RATE_LIMIT_FACTOR must"),
        ({"DURAK_EMAIL_FROM": "durak@example.org"}, "without EMAIL_URL"),
        ({"EMAIL_URL": "consolemail://"}, "EMAIL_URL must"),
        ({"EMAIL_URL": "smtp://durak:hunter2@mail"}, "in the clear"),
        ({"EMAIL_URL": "smtp://mail", "DURAK_SITE_URL": ""}, "needs DURAK_SITE_URL"),
        ({"DURAK_SITEURL": "https://durak.example.org"}, "Did you mean DURAK_SITE_URL"),
    ],
)
def test_an_unsafe_or_half_given_setting_is_refused_by_name_and_not_quoted(change, cause):
    with pytest.raises(SystemExit, match=cause) as refusal:
        environment.read(PUBLIC | change)
    assert "hunter2" not in str(refusal.value)


def test_case_spaces_and_the_default_port_do_not_change_the_sites_address():
    given = environment.read(PUBLIC | {"DURAK_SITE_URL": " HTTPS://Durak.Example.org:443/\r\n"})
    assert given.site_url == "https://durak.example.org"


@pytest.mark.parametrize("service", ["prepare", "web1", "clocks", "beat"])
def test_each_kind_of_process_stops_with_the_sentence_and_no_traceback(service, tmp_path):
    command = [word.replace("tcp:8000", f"tcp:{free_port()}:interface=127.0.0.1") for word in command_of(service)]
    env = sites.environment(tmp_path, **PUBLIC | {"DURAK_SECRET_KEY": ""})
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "needs DURAK_SECRET_KEY" in done.stderr
    assert "Traceback" not in done.stdout + done.stderr


def test_djangos_deployment_check_is_clean(tmp_path):
    env = sites.environment(tmp_path, **PUBLIC)
    done = subprocess.run([*sites.MANAGE, "check", "--deploy"], env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout + done.stderr == "System check identified no issues (0 silenced).\n"


def test_every_setting_is_in_the_one_table_and_reaches_the_containers():
    documented = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert sorted(documented) == sorted([*environment.NAMES, "PORT", "POSTGRES_PASSWORD"])
    assert {*COMPOSE["x-site"]["environment"], "DURAK_DATA_DIR"} == set(environment.NAMES)
