FROM debian:12
WORKDIR /app
ENTRYPOINT ["/app"]
