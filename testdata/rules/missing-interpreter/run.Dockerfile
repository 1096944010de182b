FROM scratch
COPY server /server
RUN chmod +x /server
