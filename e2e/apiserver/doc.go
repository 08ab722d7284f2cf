// Package apiserver proves each check against a real kube-apiserver and etcd:
// the buggy controller does damage, and after aliaslint -fix it does its job.
// The script named run starts the tests.
package apiserver
