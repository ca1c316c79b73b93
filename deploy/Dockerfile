# From the repository's root: docker build -f deploy/Dockerfile -t rollroom .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/rollroom ./server/cmd/rollroom && mkdir /out/data

FROM scratch
# The authorities are for Redis over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/rollroom /usr/bin/rollroom
COPY --from=build --chown=65532:65532 /out/data /data
# This moves the default folder to /data/rollroom, and still allows Redis to be chosen.
ENV XDG_DATA_HOME=/data
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/usr/bin/rollroom"]
CMD ["serve"]
