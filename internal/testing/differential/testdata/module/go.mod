module github.com/aliaslint/aliaslint/internal/testing/differential

go 1.26

// With a version, the stand-ins count as libraries, for which the model alone speaks.
require (
	k8s.io/apimachinery v0.0.0
	k8s.io/client-go v0.0.0
	sigs.k8s.io/controller-runtime v0.0.0
)

replace (
	k8s.io/apimachinery => ./standin/apimachinery
	k8s.io/client-go => ./standin/client-go
	sigs.k8s.io/controller-runtime => ./standin/controller-runtime
)
