# The linters for aliaslint's own code. To run aliaslint in your project, see .golangci.example.yml.
version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      # The import order of docs/architecture.md. Tests may import any layer.
      rules:
        run:
          files: ["**/internal/run/**/*.go", "**/internal/run/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
        report:
          files: ["**/internal/report/**/*.go", "**/internal/report/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
        analyzers:
          files: ["**/analyzers/**/*.go", "**/analyzers/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
            - pkg: github.com/aliaslint/aliaslint/internal/report
        rule:
          files: ["**/internal/rule/**/*.go", "**/internal/rule/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
            - pkg: github.com/aliaslint/aliaslint/internal/report
            - pkg: github.com/aliaslint/aliaslint/analyzers
        fix:
          files: ["**/internal/fix/**/*.go", "**/internal/fix/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
            - pkg: github.com/aliaslint/aliaslint/internal/report
            - pkg: github.com/aliaslint/aliaslint/analyzers
            - pkg: github.com/aliaslint/aliaslint/internal/rule
        query:
          files: ["**/internal/query/**/*.go", "**/internal/query/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
            - pkg: github.com/aliaslint/aliaslint/internal/report
            - pkg: github.com/aliaslint/aliaslint/analyzers
            - pkg: github.com/aliaslint/aliaslint/internal/rule
            - pkg: github.com/aliaslint/aliaslint/internal/fix
        engine:
          files: ["**/internal/engine/**/*.go", "**/internal/engine/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
            - pkg: github.com/aliaslint/aliaslint/internal/report
            - pkg: github.com/aliaslint/aliaslint/analyzers
            - pkg: github.com/aliaslint/aliaslint/internal/rule
            - pkg: github.com/aliaslint/aliaslint/internal/fix
            - pkg: github.com/aliaslint/aliaslint/internal/query
        model:
          files: ["**/internal/model/**/*.go", "**/internal/model/*.go", "!$test"]
          deny:
            - pkg: github.com/aliaslint/aliaslint/cmd
            - pkg: github.com/aliaslint/aliaslint/plugin
            - pkg: github.com/aliaslint/aliaslint/internal/cli
            - pkg: github.com/aliaslint/aliaslint/internal/gopls
            - pkg: github.com/aliaslint/aliaslint/internal/testing
            - pkg: github.com/aliaslint/aliaslint/internal/run
            - pkg: github.com/aliaslint/aliaslint/internal/report
            - pkg: github.com/aliaslint/aliaslint/analyzers
            - pkg: github.com/aliaslint/aliaslint/internal/rule
            - pkg: github.com/aliaslint/aliaslint/internal/fix
            - pkg: github.com/aliaslint/aliaslint/internal/query
            - pkg: github.com/aliaslint/aliaslint/internal/engine
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test:
        name: false
  exclusions:
    presets:
      - std-error-handling
    paths:
      - testdata/

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/aliaslint/aliaslint
  exclusions:
    paths:
      - testdata/

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
