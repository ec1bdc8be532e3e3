# docker build --tag sqlmoat --build-arg DRIVERS="mysql trino" --build-arg SSH=true .
FROM node:24-bookworm-slim AS build
# Drivers besides PostgreSQL's and SQLite's, which are always there.
ARG DRIVERS=""
# Whether to install ssh2, for sources behind a bastion.
ARG SSH=false
WORKDIR /usr/src/sqlmoat
COPY . .
RUN node scripts/install-to.js /opt/sqlmoat --drivers "$DRIVERS" --ssh "$SSH"

FROM node:24-bookworm-slim
COPY --from=build /opt/sqlmoat /opt/sqlmoat
RUN install -d -m 700 -o 1000 -g 1000 /var/lib/sqlmoat
ENV NODE_ENV=production
ENV PATH=/opt/sqlmoat/node_modules/.bin:$PATH
ENV SQLMOAT_HOME=/var/lib/sqlmoat
# Mount the folder that holds sqlmoat.yaml here.
WORKDIR /etc/sqlmoat
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8722
HEALTHCHECK --interval=10s --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:8722/readyz').then((it) => process.exit(it.ok ? 0 : 1))"]
ENTRYPOINT ["sqlmoat"]
CMD ["serve", "--host", "0.0.0.0", "--format", "json"]
