FROM scratch
COPY server /usr/bin/server
ENTRYPOINT ["/server"]
