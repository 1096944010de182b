FROM golang:1.22-bookworm AS build
WORKDIR /src
RUN CGO_ENABLED=1 go build -o app .
FROM debian:bullseye-slim
COPY --from=build /src/app /
CMD ["/app"]
