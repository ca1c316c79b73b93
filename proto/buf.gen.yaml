# Run from the repository's root by `make generate`.
version: v2
inputs:
  - directory: proto
plugins:
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go] # `go tool` would not share the build cache
    out: .
    opt: module=github.com/rollroom/rollroom
