# A public site. Copy deploy/example.env to .env, fill it in, and run `docker compose up -d`.
name: rouge-et-noir

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://rouge_noir:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/rouge_noir
    REDIS_URL: redis://redis:6379/0
    ROUGE_NOIR_LOG_FORMAT: json
    ROUGE_NOIR_PROXIES: "1"
  # Shared, so that every process has the same generated secret key.
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-web: &web
  <<: *app
  command: [rouge-noir, serve, --host, 0.0.0.0, --port, "8000", --no-workers]
  stop_grace_period: 15s
  ulimits: { nofile: 65536 }

services:
  web-1: *web
  web-2: *web

  worker:
    <<: *app
    command: [rouge-noir, worker]
    healthcheck:
      test: [CMD, rouge-noir, worker, --check]
      interval: 60s
      timeout: 30s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rouge_noir
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rouge_noir]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    # It carries notices only, so it has nothing to save.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [sh, /etc/caddy/proxy.sh]
    ports: ["80:80", "443:443"]
    environment:
      ROUGE_NOIR_URL: ${ROUGE_NOIR_URL:?set it in .env}
      UPSTREAMS: web-1:8000 web-2:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./deploy/proxy.sh:/etc/caddy/proxy.sh:ro
      - certificates:/data
    ulimits: { nofile: 65536 }
    depends_on:
      web-1: { condition: service_healthy }
      web-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s

networks:
  # Otherwise Docker relays IPv6 visitors from its own address, and they all share one rate limit.
  default: { enable_ipv6: true }

volumes:
  data:
  postgres:
  certificates:
