"""What a web process counts as it works. Gauges are read only when asked for: see readings.py."""

from prometheus_client import Counter, Histogram

MOVE_SECONDS = Histogram(
    "durak_move_seconds",
    "From receiving a move to having committed it and pushed it to this process's sockets",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
CLOCK_LATENESS_SECONDS = Histogram(
    "durak_clock_lateness_seconds",
    "How long after a deadline the sweep acted on it; every web process reports the whole site's",
    buckets=(0.25, 0.5, 1, 1.5, 2, 3, 5, 15, 60),
)
DROPPED_SOCKETS = Counter("durak_dropped_sockets", "Sockets closed for breaking a limit", ["reason"])
FLOODERS, DEAF, CROWDED = map(DROPPED_SOCKETS.labels, ("flooding", "not_reading", "too_many"))
