# Untried: the project's CI has no Docker engine. More workers: docker compose up --scale worker=4
x-spades: &spades
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 25s
  environment:
    SPADES_REDIS_URL: redis://redis:6379
    SPADES_QUEUE_URL: redis://queue:6379
    SPADES_DATABASE_URL: postgresql://spades:${POSTGRES_PASSWORD:-spades}@postgres/spades
    SPADES_API_KEYS: ${SPADES_API_KEYS:-}
  depends_on:
    redis:
      condition: service_healthy
    queue:
      condition: service_started
    postgres:
      condition: service_healthy

services:
  api:
    <<: *spades
    command: [serve, --workers, "0", --api-processes, "2"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *spades
    command: [worker, --metrics-port, "9100"]

  redis:
    image: redis:8
    restart: unless-stopped
    command: >-
      redis-server --appendonly yes --appendfsync always --aof-load-truncated no
      --save "" --maxmemory-policy noeviction
    volumes: ["games:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 60s

  queue:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: spades
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-spades}  # its port is not published
    volumes: ["archive:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spades]
      interval: 2s
      start_period: 60s

volumes:
  games:
  archive:
