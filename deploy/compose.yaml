# Needs, beside this file: .env (POSTGRES_PASSWORD, REFEREE_URL), secrets.env (the forums' keys) and games/.
services:
  referee:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      REFEREE_DB: postgresql://referee:${POSTGRES_PASSWORD:?set it in .env}@database/referee
      REFEREE_URL: ${REFEREE_URL:?set it in .env}
      # Its port is not published, so only the proxy can reach it.
      REFEREE_HOST: 0.0.0.0
      REFEREE_PROXY: "*"
    env_file: secrets.env
    volumes:
      - ./games:/data:ro
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 2m
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  proxy:
    image: caddy:2
    environment:
      REFEREE_URL: ${REFEREE_URL:?set it in .env}
      REFEREE_UPSTREAM: referee:8765
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: referee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, referee]
      interval: 5s
    restart: unless-stopped

volumes:
  certificates:
  database:
