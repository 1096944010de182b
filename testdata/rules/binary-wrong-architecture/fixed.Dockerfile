FROM golang:1.22-bookworm AS build
WORKDIR /src
RUN CGO_ENABLED=0 GOARCH=amd64 go build -o app .
FROM scratch
COPY --from=build /src/app /
ENTRYPOINT ["/app"]
