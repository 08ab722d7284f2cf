// Package fixes holds bugs whose obvious fix is wrong or awkward to write. A
// function whose name ends in NoEdit must get its remedy in words alone.
package fixes
