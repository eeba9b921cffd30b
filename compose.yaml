services:
  tute:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the database must be on the volume.
      TUTE_DATABASE: /data/tute.db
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
