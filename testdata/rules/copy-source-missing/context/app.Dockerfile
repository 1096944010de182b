FROM debian:12
COPY start.sh *.conf /
COPY Start.sh /
COPY bin/server /
COPY notes.sh /
COPY setup.sh /
