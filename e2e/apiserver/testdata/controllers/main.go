// Controllers runs one buggy controller on one object, once, and prints a report.
// It reads its kubeconfig from standard input and from nowhere else.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

func main() {
	var req reconcile.Request
	check := flag.String("check", "", "the `rule/check` whose controller runs")
	linger := flag.Duration("linger", 0, "how long to keep running after the reconcile")
	hasRival := flag.Bool("rival", false, "have another writer change the ferry before its first save")
	flag.StringVar(&req.Namespace, "namespace", "", "the object's namespace")
	flag.StringVar(&req.Name, "name", "", "the object's name")
	flag.Parse()

	report, err := run(context.Background(), *check, req, *hasRival)
	if err != nil {
		log.Fatal(err)
	}
	time.Sleep(*linger)
	if err := json.NewEncoder(os.Stdout).Encode(report); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, check string, req reconcile.Request, hasRival bool) (*harbor.Report, error) {
	kubeconfig, err := io.ReadAll(os.Stdin)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.RESTConfigFromKubeConfig(kubeconfig)
	if err != nil {
		return nil, err
	}
	if hasRival {
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { return &rival{next: next} })
	}
	report := &harbor.Report{}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return patchRecorder{next, report} })

	c, err := harbor.NewClient(config)
	if err != nil {
		return nil, err
	}
	core, err := coreclient.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	lister, err := watchConfigMaps(ctx, core, req.Namespace)
	if err != nil {
		return nil, err
	}

	controller, ok := map[string]reconcile.Reconciler{
		"mergefrom/same-base":        &sameBase{c},
		"mergefrom/shallow-base":     &shallowBase{c},
		"mergefrom/late-base":        &lateBase{c},
		"mergefrom/swapped":          &swapped{c},
		"informercopy/cache-write":   &cacheWrite{lister, core},
		"specmutation/spec-saved":    &specSaved{c},
		"writeback/erased":           &erased{c},
		"writeback/create-or-update": &createOrUpdate{c},
		"aliascompare/always-equal":  &alwaysEqual{c},
		"lostwrite/copy-write":       &copyWrite{c},
		"aliascompare/late-snapshot": &lateSnapshot{c},
		"lostwrite/value-copy":       &valueCopy{c},
		"sharedmap/global":           &sharedGlobal{c},
		"sharedmap/selector":         &sharedSelector{c},
		"sharedmap/parent":           &sharedParent{c},
		"stalesave/retry":            &staleRetry{c},
		"stalesave/dropped-reply":    &droppedReply{c},
		"wrongsave/status-ignored":   &statusIgnored{c},
		"wrongsave/spec-ignored":     &specIgnored{c},
	}[check]
	if !ok {
		return nil, fmt.Errorf("no controller for %q", check)
	}
	if _, err := controller.Reconcile(ctx, req); err != nil {
		report.Error = err.Error()
	}
	if cached, err := lister.ConfigMaps(req.Namespace).Get(req.Name); err == nil {
		report.Cached = cached.Data
	}
	return report, nil
}

// watchConfigMaps starts an informer and waits until its cache is filled.
func watchConfigMaps(ctx context.Context, core coreclient.CoreV1Interface, namespace string) (corelisters.ConfigMapLister, error) {
	source := cache.NewListWatchFromClient(core.RESTClient(), "configmaps", namespace, fields.Everything())
	informer := cache.NewSharedIndexInformer(source, &corev1.ConfigMap{}, 0, cache.Indexers{})
	go informer.RunWithContext(ctx)
	if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		return nil, errors.New("the cache did not fill")
	}
	return corelisters.NewConfigMapLister(informer.GetIndexer()), nil
}

// A patchRecorder notes each patch on its way to the server.
type patchRecorder struct {
	next   http.RoundTripper
	report *harbor.Report
}

func (p patchRecorder) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method == http.MethodPatch {
		body, err := req.GetBody()
		if err != nil {
			return nil, err
		}
		patch, err := io.ReadAll(body)
		if err != nil {
			return nil, err
		}
		p.report.Patches = append(p.report.Patches, string(patch))
	}
	return p.next.RoundTrip(req)
}
