# The image for `preflight facts --collector`, and for running preflight in a CI job.
FROM debian:12-slim AS build
WORKDIR /src
COPY tools/install-packages.sh tools/
RUN sh tools/install-packages.sh build
COPY . .
RUN make -j"$(nproc)"

FROM debian:12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates libarchive13 libcjson1 libcurl4 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/build/preflight /usr/local/bin/preflight
USER 65534:65534
ENTRYPOINT ["preflight"]
