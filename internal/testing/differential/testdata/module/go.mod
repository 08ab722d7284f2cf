module github.com/aliaslint/aliaslint/internal/testing/differential

go 1.26
