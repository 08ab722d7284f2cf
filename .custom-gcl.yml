# "golangci-lint custom" reads this file and builds ./custom-gcl, a golangci-lint
# with aliaslint inside. In a copy of the file, point path at this checkout.
version: v2.15.0
plugins:
  - module: github.com/aliaslint/aliaslint
    import: github.com/aliaslint/aliaslint/plugin
    path: .
