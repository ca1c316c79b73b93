# Two nodes, Redis and a proxy on one machine:
#   SITE=https://chess.example.com docker compose up -d
name: rollroom

x-node: &node
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  environment:
    ROLLROOM_REDIS: redis://redis:6379
    ROLLROOM_PUBLIC_URL: ${SITE:?set SITE to the address that players open, such as https://chess.example.com}
    ROLLROOM_TRUSTED_PROXY: 172.29.80.0/24,fd7c:52e1:9b04::/64
    ROLLROOM_ADMIN_LISTEN: :9090
    ROLLROOM_DRAIN_DELAY: 2s
    ROLLROOM_LOG_FORMAT: json
  networks: [front, store]
  depends_on:
    redis:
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
  certificates:
