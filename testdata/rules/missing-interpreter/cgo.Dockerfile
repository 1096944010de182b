FROM golang:1.22-bookworm AS build
WORKDIR /src
RUN go build -o app .
FROM scratch
COPY --from=build /src/app /
CMD ["/app"]
