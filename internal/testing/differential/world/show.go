package world

import "encoding/json"

// Show records what a variable leads to, so that two versions of a program can be compared.
func Show(value any) {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	outcome.Shown = append(outcome.Shown, string(encoded))
}
