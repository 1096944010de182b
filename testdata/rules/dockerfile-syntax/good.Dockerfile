ARG V=12
from debian:$V
RUN apt-get update \
 # why
 && apt-get install -y curl
