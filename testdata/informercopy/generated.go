// Code generated for the fixtures. DO NOT EDIT.

package informercopy

import "fixtures/api/listers"

func writeInGeneratedFile(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true // want informercopy/cache-write
}
