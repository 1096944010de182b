FROM golang AS compile
COPY --from=final /a /a
FROM debian:12 AS final
COPY --from=compiel /a /a
COPY --from=builder /a /a
COPY --from=assets /a /a
COPY --from=2 /a /a
