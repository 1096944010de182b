FROM debian:12
COPY start.sh *.conf /
