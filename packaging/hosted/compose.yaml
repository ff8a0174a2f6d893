# Two replicas, PostgreSQL, and Caddy for TLS. Set MAILTAG_DOMAIN and POSTGRES_PASSWORD in .env; see docs/hosting.md.
services:
  mailtag:
    build:
      context: ../..
      dockerfile: packaging/hosted/Containerfile
    deploy:
      replicas: 2
    environment:
      MAILTAG_PUBLIC_URL: https://${MAILTAG_DOMAIN:?set it in .env}
      MAILTAG_DATABASE_URL: postgres://mailtag:${POSTGRES_PASSWORD:?set it in .env}@postgres/mailtag
      MAILTAG_SECRET_KEY_FILE: /var/lib/mailtag/${MAILTAG_KEY_NAME:-secret.key}
      MAILTAG_TRUSTED_PROXIES: 172.30.77.0/24
      MAILTAG_METRICS_LISTEN: 0.0.0.0:7718
    volumes:
      - mailtag:/var/lib/mailtag
    networks: [front, back]
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    stop_grace_period: 45s
    restart: unless-stopped

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: mailtag
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mailtag]
      interval: 5s
      retries: 12
    shm_size: 256m
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      MAILTAG_DOMAIN: ${MAILTAG_DOMAIN:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [front]
    restart: unless-stopped

networks:
  front:
    ipam:
      config:
        - subnet: 172.30.77.0/24
  back:
    internal: true

volumes:
  caddy:
  mailtag:
  postgres:
