# Copy this to .golangci.yml in your project, or merge it into the one you have.
# It needs a golangci-lint with the plugin inside: see docs/golangci-lint.md.
version: "2"

linters:
  enable:
    - aliaslint
  settings:
    custom:
      aliaslint:
        type: module
        description: Finds aliasing bugs in Kubernetes controllers.
        settings:
          # Leave this out to run the default checks. An item is a rule, or one check
          # such as writeback/erased. A leading minus sign turns it off.
          rules:
            - mergefrom
            - informercopy
            - specmutation
            - writeback
            - aliascompare
            # These rules have one more check each, which is off by default, as sharedmap and wrongsave are.
            - lostwrite/copy-write
            - stalesave/retry
