# Two replicas behind nginx, with their shared state in PostgreSQL. docs/guides/deployment.md says how to start it.
name: sqlmoat

services:
  sqlmoat:
    build:
      context: ../..
      args:
        DRIVERS: ${DRIVERS:-}
        SSH: ${SSH:-false}
    deploy:
      replicas: 2
    environment:
      SHOP_URL: ${SHOP_URL:?the database that agents query}
      # This connection never leaves the private network below, so it has no TLS.
      SQLMOAT_STATE_URL: postgres://sqlmoat:${STATE_PASSWORD:?from openssl rand -hex 32}@state/sqlmoat?sslmode=disable
      SQLMOAT_STATE_KEY: ${SQLMOAT_STATE_KEY:?from openssl rand -hex 32}
      SQLMOAT_METRICS_TOKEN: ${SQLMOAT_METRICS_TOKEN:-}
    volumes:
      # The folder and not the file, so that an editor's rename is seen.
      - ./config:/etc/sqlmoat:ro
    read_only: true
    tmpfs:
      - /tmp
      - /var/lib/sqlmoat:uid=1000,gid=1000,mode=0700
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    # stop_delay_seconds, drain_seconds and ten more.
    stop_grace_period: 45s
    depends_on:
      state:
        condition: service_healthy

  state:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: sqlmoat
      POSTGRES_PASSWORD: ${STATE_PASSWORD:?from openssl rand -hex 32}
    volumes:
      - state:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sqlmoat]
      interval: 2s
      retries: 30
    restart: unless-stopped

  balancer:
    image: nginx:1.28-alpine
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    # Plain HTTP, so for this machine only. Add TLS to nginx.conf before you publish it further.
    ports:
      - 127.0.0.1:8722:8722
    networks:
      default:
        # config/sqlmoat.yaml trusts this address.
        ipv4_address: 172.30.87.2
    restart: unless-stopped
    depends_on:
      sqlmoat:
        condition: service_healthy

networks:
  default:
    ipam:
      config:
        # The other containers get addresses from the upper half, so none can take the balancer's.
        - subnet: 172.30.87.0/24
          ip_range: 172.30.87.128/25

volumes:
  state:
