FROM gcc:13 AS build
RUN gcc -o /app app.c
FROM alpine:3.20
COPY --from=build /app /app
CMD ["/app"]
