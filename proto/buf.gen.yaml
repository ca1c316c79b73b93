# Run from the repository's root by `make generate`.
version: v2
inputs:
  - directory: proto
plugins:
  - local: [go, tool, protoc-gen-go]
    out: .
    opt: module=github.com/rollroom/rollroom
