FROM debian:trixie AS build
RUN apt-get install -y gcc && gcc -o /app app.c
FROM debian:12
COPY --from=build /app /app
CMD ["/app"]
