FROM debian:12
COPY --chmod=755 <<EOF /start
#!/bin/sh
EOF
ENTRYPOINT ["/start"]
