FROM gcr.io/distroless/static:nonroot
COPY server /server
ENTRYPOINT /server
