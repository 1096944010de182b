FROM debian:12
COPY <<EOF /start
#!/bin/sh
EOF
ENTRYPOINT ["/start"]
