# Run from the repository's root by `npm run generate`.
version: v2
clean: true
inputs:
  - directory: proto
    paths: [proto/rollroom/v1]
plugins:
  - local: protoc-gen-es
    out: clients/js/src/gen
    opt: target=ts
