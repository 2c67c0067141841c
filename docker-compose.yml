# Settings go in a file named .env beside this one: see docs/deployment.md.
name: countersign

services:
  server:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://countersign@database/countersign
      # Apart from the address, where some characters would need escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env. There is no default.}
      COUNTERSIGN_PUBLIC_URL:
      COUNTERSIGN_SECRET:
      COUNTERSIGN_ADMIN_EMAIL:
      COUNTERSIGN_ADMIN_PASSWORD:
      COUNTERSIGN_METRICS_TOKEN:
      COUNTERSIGN_LOG_LEVEL:
      COUNTERSIGN_ALLOWED_HOSTS:
      COUNTERSIGN_GITHUB_API_URL:
      COUNTERSIGN_OIDC_ISSUER:
      COUNTERSIGN_OIDC_CLIENT_ID:
      COUNTERSIGN_OIDC_CLIENT_SECRET:
      COUNTERSIGN_OIDC_NAME:
    ports:
      - 127.0.0.1:4400:4400
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    logging: &logging
      driver: local

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, countersign]
      interval: 5s
      start_period: 60s
    logging: *logging

  # Gets and renews a certificate for the host in COUNTERSIGN_PUBLIC_URL.
  proxy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    depends_on: [server]
    command: [caddy, reverse-proxy, "--from=${COUNTERSIGN_PUBLIC_URL:-}", --to=server:4400]
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    logging: *logging

volumes:
  data:
  database:
  certificates:
