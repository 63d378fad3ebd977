services:
  parlor:
    build: .
    env_file: .env
    init: true
    # Docker cannot tell exit code 78 from a crash, and tries again about once a minute: after a change of
    # settings, look at `docker compose logs`. discord.js will not log in past Discord's daily limit.
    restart: unless-stopped
    stop_grace_period: 30s
    volumes:
      # The database, and its daily backups in backups/. To keep those on another disk, mount it and set BACKUP_DIR.
      - games:/var/lib/parlor

volumes:
  games:
