# A whole site behind TLS. docs/deploying.md says what to put in .env.

x-site: &site
  build: .
  env_file: .env # any other SKYSCRAPERS_ setting goes there
  environment:
    SKYSCRAPERS_URL: ${SKYSCRAPERS_URL:?Set it in .env to the address of the site, starting with https}
    SKYSCRAPERS_SECRET_KEY: ${SKYSCRAPERS_SECRET_KEY:?Set it in .env to 50 or more random characters}
    SKYSCRAPERS_TRUSTED_PROXIES: 172.30.84.2
    SKYSCRAPERS_LOG_FORMAT: json
    DATABASE_URL: postgres://skyscrapers:${POSTGRES_PASSWORD:?Set it in .env to random letters and digits}@postgres:5432/skyscrapers
    REDIS_URL: redis://redis:6379/0
  volumes:
    - site:/data
    - static:/data/static
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started # play goes on without it

x-web: &web
  <<: *site
  command: [skyscrapers, serve, --web-only, --host, 0.0.0.0, --port, "8000"]
  ulimits:
    nofile: 65536
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  proxy:
    image: caddy:2-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      SKYSCRAPERS_URL: ${SKYSCRAPERS_URL}
      UPSTREAMS: web1:8000 web2:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - static:/srv/static:ro
    networks:
      default:
        ipv4_address: 172.30.84.2 # the only address whose forwarded headers are believed
    restart: unless-stopped
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s
    depends_on:
      web1:
        condition: service_healthy
      web2:
        condition: service_healthy

  # For more processes, add web3 here and to UPSTREAMS.
  web1: *web
  web2: *web

  worker:
    <<: *site
    command: [skyscrapers, worker]
    healthcheck:
      test: [CMD, skyscrapers, migrate, --check]
      interval: 60s
      timeout: 30s

  migrate:
    <<: *site
    command: [skyscrapers, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: skyscrapers
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skyscrapers]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""] # it holds nothing that must be kept
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 10s

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.84.0/24
          ip_range: 172.30.84.128/25

volumes:
  certificates:
  database:
  site:
  static:
