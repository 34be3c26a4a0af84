# Needs, beside this file: .env (POSTGRES_PASSWORD), secrets.env (the forums' keys) and games/forums.toml.
services:
  referee:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      REFEREE_DB: postgresql://referee:${POSTGRES_PASSWORD:?set it in .env}@database/referee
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
  database:
