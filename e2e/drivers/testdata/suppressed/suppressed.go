// Package suppressed joins the fixtures, so that every driver meets directives
// that work, are unused and are malformed.
package suppressed

import "fixtures/api/listers"

func ignored(ferries listers.FerryLister) {
	ferry, _ := ferries.Ferries("default").Get("ignored")
	ferry.Status.Phase = "Ready" //aliaslint:ignore informercopy this cache is private
}

func withoutReason(ferries listers.FerryLister) {
	ferry, _ := ferries.Ferries("default").Get("reported")
	//aliaslint:ignore informercopy
	ferry.Status.Phase = "Ready"
}

//aliaslint:ignore writeback there is nothing to ignore
func unused() {}
