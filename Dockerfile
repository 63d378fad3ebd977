# The full image has the compiler that the SQLite driver needs where no prebuilt one fits.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/data /app/data
COPY --from=build /app/locales /app/locales
RUN install -d -o node -g node /var/lib/parlor
USER node
WORKDIR /var/lib/parlor
# The database, and its daily backups in backups/.
VOLUME /var/lib/parlor
ENV NODE_ENV=production METRICS_PORT=9464 METRICS_HOST=0.0.0.0
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.METRICS_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/dist/main.js"]
CMD ["run"]
