module example.com/harbor

go 1.26

require (
	k8s.io/apimachinery v0.0.0
	sigs.k8s.io/controller-runtime v0.0.0
)

// The model goes by import path and method set, so a few declarations stand in for each library.
replace (
	k8s.io/apimachinery => ./machinery
	sigs.k8s.io/controller-runtime => ./client
)
