# The linters for aliaslint's own code. To run aliaslint in your project, see .golangci.example.yml.
version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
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
