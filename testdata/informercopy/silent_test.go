package informercopy

import (
	"fixtures/api"
	"fixtures/api/listers"
)

// A test may change the objects that it put into a cache itself.
func writeInTestFile(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true // excused informercopy/test
}

// An implementation in a test file is no reason to report the callers of auditor.
type recordingAuditor struct{}

func (recordingAuditor) audit(ferry *api.Ferry) { ferry.Status.Phase = "Audited" }
