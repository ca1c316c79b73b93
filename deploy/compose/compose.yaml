# Two nodes, Redis, PostgreSQL and a proxy on one machine:
#   echo SITE=https://chess.example.com >> .env
#   echo POSTGRES_PASSWORD=$(openssl rand -hex 32) >> .env
#   docker compose up -d
name: rollroom

x-node: &node
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  environment:
    ROLLROOM_REDIS: redis://redis:6379
    ROLLROOM_ARCHIVE: postgres://rollroom:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env, to letters and digits}@postgres:5432/rollroom?sslmode=disable
    # Each of these is optional.
    ROLLROOM_KEEP_GAMES: ${KEEP_GAMES:-}
    ROLLROOM_CONFIRM_KEEP_GAMES: ${CONFIRM_KEEP_GAMES:-}
    ROLLROOM_API_KEY: ${API_KEY:-}
    ROLLROOM_WEBHOOK: ${WEBHOOK:-}
    ROLLROOM_WEBHOOK_SECRET: ${WEBHOOK_SECRET:-}
    ROLLROOM_PUBLIC_URL: ${SITE:?set SITE to the address that players open, such as https://chess.example.com}
    ROLLROOM_TRUSTED_PROXY: 172.29.80.0/24,fd7c:52e1:9b04::/64
    ROLLROOM_ADMIN_LISTEN: :9090
    ROLLROOM_DRAIN_DELAY: 2s
    ROLLROOM_LOG_FORMAT: json
  networks: [front, store]
  depends_on:
    redis:
      condition: service_healthy
    postgres:
      condition: service_healthy
  stop_grace_period: 35s # over the drain delay plus 29 s
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

services:
  node-1:
    <<: *node
    ports: ["127.0.0.1:9091:9090"]
  node-2:
    <<: *node
    ports: ["127.0.0.1:9092:9090"]

  redis:
    image: redis:7
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory, 1gb, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 2m
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: rollroom # also the database's name
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD} # read only when the volume is new
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [store]
    shm_size: 256mb
    healthcheck:
      # By TCP, as the server that sets up a new volume answers only on its socket.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, rollroom]
      interval: 2s
      start_period: 2m
    stop_grace_period: 1m
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      SITE: ${SITE}
      NODES: node-1:8080 node-2:8080
    ports: ["80:80", "443:443"] # with no address, these are published in both families
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]
    restart: unless-stopped
    ulimits:
      nofile: 262144

networks:
  front:
    # Without this, IPv6 players cannot connect, or all seem to have the gateway's address.
    # It needs Docker Engine 27, or the daemon's ip6tables setting.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.80.0/24
        - subnet: fd7c:52e1:9b04::/64
  store:
    internal: true

volumes:
  redis:
  postgres:
  certificates:
