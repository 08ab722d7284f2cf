package output

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// The parameters of GitHub's primaryLocationLineHash. Its upload action computes
// the hash too, and warns of one that differs.
const (
	hashedUnits = 100
	hashFactor  = 37
	endOfText   = 0xFFFF
)

var withoutLayout = strings.NewReplacer(" ", "", "\t", "", "\r\n", "\n", "\r", "\n")

// lineHashes gives each line a polynomial hash of the text from its start on, and
// a number that tells equal hashes apart.
func lineHashes(text string) []string {
	units := append(utf16.Encode([]rune(withoutLayout.Replace(text))), endOfText)
	padded := slices.Concat(units, make([]uint16, hashedUnits))
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+hashedUnits] {
			hash = hash*hashFactor + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
