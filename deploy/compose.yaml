# See docs/deploying.md. Settings come from .env, beside this file.
name: durak

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates its files

x-site: &site
  <<: *service
  image: durak
  pull_policy: never
  init: true
  environment:
    DURAK_SITE_URL: ${DURAK_SITE_URL:?set it in deploy/.env}
    DURAK_SECRET_KEY: ${DURAK_SECRET_KEY:?set it in deploy/.env}
    DURAK_PROXY_COUNT: "1"
    DURAK_METRICS_TOKEN: ${DURAK_METRICS_TOKEN:-}
    DURAK_RATE_LIMIT_FACTOR: ${DURAK_RATE_LIMIT_FACTOR:-}
    DURAK_EMAIL_FROM: ${DURAK_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgres://durak:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/durak
    REDIS_URL: redis://redis:6379/0
  volumes:
    - site:/data
  depends_on:
    prepare:
      condition: service_completed_successfully

x-web: &web
  <<: *site
  # No access log, which would hold invitations and reset links.
  command: >-
    python -m durak_site.web -v 0 -e tcp:8000:backlog=4096
    --websocket-max-message-size 262144 --websocket-max-frame-size 262144 durak_site.asgi:application
  ulimits:
    nofile: 65536
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 5s
    timeout: 5s
    start_period: 60s

services:
  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DURAK_SITE_URL: ${DURAK_SITE_URL}
    ulimits:
      nofile: 65536
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - type: volume
        source: site
        target: /site
        read_only: true
    depends_on:
      prepare:
        condition: service_completed_successfully

  prepare:
    <<: *site
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    pull_policy: build
    command: python manage.py prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  web1: *web
  web2: *web

  clocks:
    <<: *site
    command: celery -A durak_site worker -Q clocks -n clocks@%h -c 2 --without-gossip --without-heartbeat --without-mingle
  bots:
    <<: *site
    command: celery -A durak_site worker -Q bots -n bots@%h -c 2 --without-gossip --without-heartbeat --without-mingle
  reviews:
    <<: *site
    command: celery -A durak_site worker -Q reviews -n reviews@%h -c 1 --without-gossip --without-heartbeat --without-mingle
  beat:
    <<: *site
    command: celery -A durak_site beat

  postgres:
    <<: *service
    image: postgres:17
    # An error would otherwise log its statement and row, which may hold a deal.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    shm_size: 256mb
    environment:
      POSTGRES_USER: durak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, durak]
      interval: 2s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    # It holds nothing that must last.
    command: redis-server --save ""

volumes:
  certificates:
  database:
  site:
