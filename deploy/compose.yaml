# A whole school on one machine. Put CARDINAL_DOMAIN and POSTGRES_PASSWORD in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build --detach
name: cardinal

x-cardinal: &cardinal
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CARDINAL_PUBLIC_URL: https://${CARDINAL_DOMAIN:?}
    # No port of theirs is published, so requests come only by way of the proxy.
    CARDINAL_TRUSTED_PROXIES: "*"
    DATABASE_URL: postgres://cardinal@postgres/cardinal
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 30s

services:
  web:
    <<: *cardinal
    deploy:
      replicas: 2

  worker:
    <<: *cardinal
    command: worker
    healthcheck:
      disable: true

  proxy:
    image: caddy:2
    environment:
      CARDINAL_DOMAIN: ${CARDINAL_DOMAIN:?}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: cardinal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username cardinal
      interval: 5s
    restart: unless-stopped

  redis:
    image: redis:7
    # Redis holds nothing that has to outlive it.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: redis-cli ping
      interval: 5s
    restart: unless-stopped

volumes:
  certificates:
  data:
  postgres:
