package apiserver

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

var (
	admin      client.Client // reads straight from the server
	kubeconfig []byte        // for the controllers
	scratch    string        // holds the programs and the fixed copy of this module
)

func TestMain(m *testing.M) {
	if err := runWithServers(m); err != nil {
		log.Fatal(err)
	}
}

func runWithServers(m *testing.M) (err error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return errors.New("KUBEBUILDER_ASSETS is not set; use e2e/apiserver/run, which installs the servers")
	}
	if scratch, err = os.MkdirTemp("", "aliaslint-apiserver-"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// envtest binds to loopback. Left unset, UseExistingCluster would follow an
	// environment variable to the cluster in the user's kubeconfig.
	servers := &envtest.Environment{
		UseExistingCluster:       new(false),
		CRDDirectoryPaths:        []string{filepath.Join("testdata", "ferries.yaml")},
		ErrorIfCRDPathMissing:    true,
		ControlPlaneStartTimeout: 2 * time.Minute,
	}
	config, err := servers.Start()
	defer func() { err = errors.Join(err, servers.Stop()) }()
	if err != nil {
		return fmt.Errorf("starting kube-apiserver and etcd: %w", err)
	}
	kubeconfig = servers.KubeConfig
	if admin, err = harbor.NewClient(config); err != nil {
		return err
	}
	m.Run() // the test binary exits with its result
	return nil
}
