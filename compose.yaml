# PostgreSQL, two servers and two workers on one machine. See docs/operating.md.
name: folkmoot

# A line is logged for each request, and Docker's default keeps them all on the disk that PostgreSQL uses.
x-logging: &logging
  driver: local
  options: { max-size: 20m, max-file: "5" }

x-folkmoot: &folkmoot
  logging: *logging
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: { condition: service_healthy }
  env_file:
    - { path: .env, required: false }
  environment:
    DATABASE_URL: postgres://folkmoot@postgres/folkmoot
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a password for the database in .env}
  volumes:
    - cache:/cache

x-server: &server
  <<: *folkmoot
  command: >-
    serve --host 0.0.0.0 --origin ${FOLKMOOT_ORIGIN:?Put the address that people will use in .env}
    --trust-proxy --no-work --log json --drain 5 --grace 15 ${FOLKMOOT_SERVE_FLAGS:-}
  # For the runs of the command line. Rooms and studies are in the database.
  volumes:
    - data:/data
    - cache:/cache
  ulimits:
    nofile: 65536

services:
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    logging: *logging
    # Its last checkpoint can outlast the default of 10 seconds.
    stop_grace_period: 60s
    command: postgres -c max_connections=200
    shm_size: 256mb
    environment:
      POSTGRES_USER: folkmoot
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, folkmoot]
      interval: 5s
      start_period: 60s

  # A lock file in /data names its host, so only a container of the same name takes over that of one that was killed.
  server-1:
    <<: *server
    hostname: server-1
    ports: ["127.0.0.1:8420:8420"]

  server-2:
    <<: *server
    hostname: server-2
    ports: ["127.0.0.1:8421:8420"]

  worker:
    <<: *folkmoot
    command: worker --log json
    deploy:
      replicas: 2

volumes:
  postgres:
  data:
  cache:
