import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")
os.environ["DURAK_WEB_PROCESS"] = "true"
pages = get_asgi_application()

# These import models, so they wait until Django is set up.
from durak_site.routing import sockets  # noqa: E402
from durak_site.tuning import tune_for_sockets  # noqa: E402
from games.live.hub import hub  # noqa: E402
from games.ops import probes  # noqa: E402

tune_for_sockets()


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so the first caller starts the hub.
    hub.start()
    if scope["type"] == "websocket":
        await sockets(scope, receive, send)
    else:
        await (probes.answer if scope["path"] in probes.PROBES else pages)(scope, receive, send)
