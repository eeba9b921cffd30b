services:
  tute:
    build: .
    env_file:
      - path: .env
        format: raw # or Compose would expand a $ in a password
    environment:
      # Whatever .env says, these must be on a volume.
      TUTE_DATABASE: /data/tute.db
      TUTE_BACKUP_DIR: /data/backups
      TUTE_WEB_HOST: 0.0.0.0
    # For the live table, behind a proxy or tunnel on this computer:
    #ports:
    #  - 127.0.0.1:8742:8742
    volumes:
      - data:/data
    # Docker doubles its wait after each quick failure, up to a minute.
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
