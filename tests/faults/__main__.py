"""`make faults`: staked tables are played on the real deployment, on loopback, while its parts are broken in turn."""

import argparse
import sys
from pathlib import Path

from tests.faults.private_site import private_site
from tests.rig.deployment import APPLICATION

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
parser.add_argument("--tables", type=int, default=50, help="staked tables (default: 50)")
parser.add_argument("--seed", type=int, default=1, help="orders and times the faults")
parser.add_argument("--short", action="store_true", help="brief outages, and no hangs")
parser.add_argument("--only", default="", metavar="TEXT", help="only the faults whose name has this in it")
parser.add_argument("--within", type=float, default=5, metavar="SECONDS", help="how soon play must resume")
parser.add_argument("--logs", type=Path, metavar="FOLDER", help="keep each program's log here")
parser.add_argument("--break-commit-order", action="store_true", help="show moves before storing them; must fail")
options = parser.parse_args()
if options.tables < 1:
    parser.error("--tables must be at least 1")

application = "tests.faults.reckless:application" if options.break_commit_order else APPLICATION
with private_site(options.logs, application=application) as (site, services):
    from tests.faults.run import run  # it imports models

    sys.exit(0 if run(site, services, options) else 1)
