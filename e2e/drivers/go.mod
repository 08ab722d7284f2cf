module github.com/aliaslint/aliaslint/e2e/drivers

go 1.26.0

require (
	github.com/aymanbagabas/go-udiff v0.4.2
	github.com/sourcegraph/jsonrpc2 v0.2.5
	golang.org/x/mod v0.37.0
)
