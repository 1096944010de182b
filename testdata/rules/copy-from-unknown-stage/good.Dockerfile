FROM golang AS Compile
FROM debian:12
COPY --from=compile /a /a
COPY --from=0 /a /a
COPY --from=busybox /bin/sh /a
COPY --from=team/tools:1 /a /a
