FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm pack --ignore-scripts

# The packed package, with the lock file's versions. Local models run on the CPU, so the GPU builds are left out.
WORKDIR /opt/folkmoot
RUN tar -xzf /source/folkmoot-*.tgz --strip-components 1 \
  && cp /source/package-lock.json . \
  && npm ci --omit dev --ignore-scripts \
  && rm -rf node_modules/@node-llama-cpp/*-cuda* node_modules/@node-llama-cpp/*-vulkan

FROM node:22-bookworm-slim
COPY --from=build /opt/folkmoot /opt/folkmoot
RUN ln -s /opt/folkmoot/dist/cli/main.js /usr/local/bin/folkmoot \
  && install -d -o node -g node -m 700 /data /cache
ENV FOLKMOOT_CACHE=/cache FOLKMOOT_MONITOR=0.0.0.0:9420
USER node
WORKDIR /data
VOLUME ["/data", "/cache"]
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:9420/readyz').then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["folkmoot"]
CMD ["serve", "--host", "0.0.0.0"]
