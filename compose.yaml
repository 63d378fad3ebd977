services:
  parlor:
    build: .
    env_file: .env
    init: true
    # Docker cannot tell exit code 78 from a crash, so the retries are counted: a wrong token must not loop.
    restart: on-failure:10
    stop_grace_period: 30s
    volumes:
      - games:/var/lib/parlor

volumes:
  games:
