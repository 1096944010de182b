FROM alpine:3.20 AS files
WORKDIR /data
RUN echo a > a
FROM scratch
COPY --from=files /data/a /
COPY --from=files a /
