FROM debian:12
RUN apt-get install -y systemd
CMD ["/sbin/init"]
