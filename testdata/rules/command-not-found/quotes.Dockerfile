FROM debian:12
CMD ['/opt/server', '--verbose']
