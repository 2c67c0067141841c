FROM node:24-slim AS build
WORKDIR /source
COPY . .
# Packing installs the build's dependencies, and builds.
RUN npm pack

FROM node:24-slim
RUN --mount=from=build,source=/source,target=/source \
  npm install --global --ignore-scripts --no-audit --no-fund /source/countersign-*.tgz \
  && npm cache clean --force \
  && install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
ENV COUNTERSIGN_HOST=0.0.0.0 COUNTERSIGN_DATA_DIR=/data
VOLUME /data
EXPOSE 4400
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4400/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["countersign"]
CMD ["serve"]
