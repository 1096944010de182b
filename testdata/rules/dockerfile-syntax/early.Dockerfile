ENV A=b
FROM debian:12
