FROM debian:12 AS build
RUN apt-get install -y gcc && gcc -o /app app.c
FROM ubuntu:20.04
COPY --from=build /app /app
CMD ["/app"]
