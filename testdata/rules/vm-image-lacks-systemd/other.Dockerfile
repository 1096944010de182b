FROM debian:12
CMD ["sleep", "infinity"]
