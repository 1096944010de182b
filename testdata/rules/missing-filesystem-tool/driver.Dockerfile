FROM registry.example/build:1 AS build

FROM scratch
COPY --from=build /out/driver /driver
COPY --from=build /out/mkfs.ext4 /sbin/mkfs.ext4
ENTRYPOINT ["/driver"]
