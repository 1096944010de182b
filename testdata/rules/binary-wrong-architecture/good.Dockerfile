FROM golang:1.22-bookworm AS build
WORKDIR /src
ARG TARGETARCH
RUN CGO_ENABLED=0 GOARCH=${TARGETARCH:-amd64} go build -o app .
FROM scratch
COPY --from=build /src/app /
ENTRYPOINT ["/app"]
