FROM registry.example/base:3.1
RUN apk add acme-tools
