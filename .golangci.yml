version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      # Each group may import only what is listed here; docs/architecture.md draws it.
      rules:
        product:
          list-mode: lax
          files: ["**/server/**", "!$test", "!**/internal/testing/**", "!**/internal/tools/**", "!**/server/cmd/**"]
          deny:
            - {pkg: github.com/rollroom/rollroom/server/internal/testing, desc: only tests use it}
            - {pkg: github.com/rollroom/rollroom/server/internal/tools, desc: only commands use it}
        support:
          list-mode: lax
          files: ["**/internal/support/**", "!$test"]
          deny: &the-rest
            - {pkg: github.com/rollroom/rollroom/server/internal/, desc: it is not below this package}
          allow:
            - github.com/rollroom/rollroom/server/internal/support
        store:
          list-mode: lax
          files: ["**/internal/store/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
        gateway:
          list-mode: lax
          files: ["**/internal/gateway/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/gateway
            - github.com/rollroom/rollroom/server/internal/support
        room:
          list-mode: lax
          files: ["**/internal/room/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/cluster/membership
            - github.com/rollroom/rollroom/server/internal/player/rating
            - github.com/rollroom/rollroom/server/internal/records/replay
            - github.com/rollroom/rollroom/server/internal/room
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui/text
        room-itself:
          list-mode: lax
          files: ["**/internal/room/*.go", "!$test"]
          deny:
            - {pkg: github.com/rollroom/rollroom/server/internal/room/table, desc: a room is given its reducer}
            - {pkg: github.com/rollroom/rollroom/server/internal/room/trainer, desc: a room is given its reducer}
            - {pkg: github.com/rollroom/rollroom/server/internal/room/loader, desc: a room is given its reducer}
        player:
          list-mode: lax
          files: ["**/internal/player/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/room/games
            - github.com/rollroom/rollroom/server/internal/room/stage
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui/text
        moderation:
          list-mode: lax
          files: ["**/internal/moderation/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui/text
        lobby:
          list-mode: lax
          files: ["**/internal/lobby/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/cluster/coordinator
            - github.com/rollroom/rollroom/server/internal/lobby
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/room/games
            - github.com/rollroom/rollroom/server/internal/room/fairdice
            - github.com/rollroom/rollroom/server/internal/room/games
            - github.com/rollroom/rollroom/server/internal/room/stage
            - github.com/rollroom/rollroom/server/internal/room/table
            - github.com/rollroom/rollroom/server/internal/room/trainer
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui/text
        records:
          list-mode: lax
          files: ["**/internal/records/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/ui/text
            - github.com/rollroom/rollroom/server/internal/cluster/coordinator
            - github.com/rollroom/rollroom/server/internal/lobby
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/records
            - github.com/rollroom/rollroom/server/internal/room
            - github.com/rollroom/rollroom/server/internal/store
        ui:
          list-mode: lax
          files: ["**/internal/ui/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/lobby/tournament/standings
            - github.com/rollroom/rollroom/server/internal/player/ladder
            - github.com/rollroom/rollroom/server/internal/player/names
            - github.com/rollroom/rollroom/server/internal/player/pictures
            - github.com/rollroom/rollroom/server/internal/player/rating
            - github.com/rollroom/rollroom/server/internal/room/games
            - github.com/rollroom/rollroom/server/internal/room/review
            - github.com/rollroom/rollroom/server/internal/room/stage
            - github.com/rollroom/rollroom/server/internal/stored
            - github.com/rollroom/rollroom/server/internal/ui
        cluster:
          list-mode: lax
          files: ["**/internal/cluster/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/cluster
            - github.com/rollroom/rollroom/server/internal/gateway
            - github.com/rollroom/rollroom/server/internal/room$
            - github.com/rollroom/rollroom/server/internal/room/reducer
            - github.com/rollroom/rollroom/server/internal/room/review
            - github.com/rollroom/rollroom/server/internal/room/stage
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui/text
        account:
          list-mode: lax
          files: ["**/internal/account/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/account
            - github.com/rollroom/rollroom/server/internal/cluster/coordinator
            - github.com/rollroom/rollroom/server/internal/lobby
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/records
            - github.com/rollroom/rollroom/server/internal/room
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/ui/text
        session:
          list-mode: lax
          files: ["**/internal/session/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/account
            - github.com/rollroom/rollroom/server/internal/cluster
            - github.com/rollroom/rollroom/server/internal/gateway
            - github.com/rollroom/rollroom/server/internal/lobby
            - github.com/rollroom/rollroom/server/internal/moderation
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/records
            - github.com/rollroom/rollroom/server/internal/room$
            - github.com/rollroom/rollroom/server/internal/room/games
            - github.com/rollroom/rollroom/server/internal/room/stage
            - github.com/rollroom/rollroom/server/internal/session
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui
        api:
          list-mode: lax
          files: ["**/internal/api/**", "!$test"]
          deny: *the-rest
          allow:
            - github.com/rollroom/rollroom/server/internal/account
            - github.com/rollroom/rollroom/server/internal/api
            - github.com/rollroom/rollroom/server/internal/cluster$
            - github.com/rollroom/rollroom/server/internal/cluster/coordinator
            - github.com/rollroom/rollroom/server/internal/lobby
            - github.com/rollroom/rollroom/server/internal/moderation
            - github.com/rollroom/rollroom/server/internal/player
            - github.com/rollroom/rollroom/server/internal/records
            - github.com/rollroom/rollroom/server/internal/room
            - github.com/rollroom/rollroom/server/internal/store
            - github.com/rollroom/rollroom/server/internal/support
            - github.com/rollroom/rollroom/server/internal/ui/text
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
