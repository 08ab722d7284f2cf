package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestValueOutlivesTheRunButNotTheProgram(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", filepath.Join(t.TempDir(), "new", "folder"))
	Put(Open(), Key{1}, "value")

	c := Open()
	if got, ok := Get[string](c, Key{1}); !ok || got != "value" {
		t.Errorf("got %q, %t", got, ok)
	}
	if got, ok := Get[string](c, Key{2}); ok {
		t.Errorf("got %q under another key", got)
	}
	c.program[0]++
	if got, ok := Get[string](c, Key{1}); ok {
		t.Errorf("another program got %q", got)
	}
}

func TestDefaultIsInTheUserCacheDirectory(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	t.Setenv("ALIASLINT_CACHE", "")
	Put(Open(), Key{1}, "value")

	base, err := os.UserCacheDir()
	must(t, err)
	t.Setenv("ALIASLINT_CACHE", filepath.Join(base, "aliaslint"))
	if _, ok := Get[string](Open(), Key{1}); !ok {
		t.Errorf("the value is not under %s", base)
	}
}

func TestCacheThatIsOffOrUnusableHoldsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", nil, 0o666))
	for _, setting := range []string{"off", "file", "file/below"} {
		t.Setenv("ALIASLINT_CACHE", setting)
		c := Open()
		Put(c, Key{1}, "value")
		c.Trim()
		if got, ok := Get[string](c, Key{1}); ok {
			t.Errorf("%s: got %q", setting, got)
		}
	}
}

func TestTrimDeletesOnlyUnusedValues(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("ALIASLINT_CACHE", dir)
	c := Open()
	Put(c, Key{1}, "used")
	Put(c, Key{2}, "unused")
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	must(t, err)
	lastWeek := time.Now().AddDate(0, 0, -7)
	for _, file := range files {
		must(t, os.Chtimes(file, lastWeek, lastWeek))
	}
	Get[string](c, Key{1})
	c.Trim()

	_, keptUsed := Get[string](c, Key{1})
	_, keptUnused := Get[string](c, Key{2})
	if !keptUsed || keptUnused {
		t.Errorf("kept the used value: %t; kept the unused one: %t", keptUsed, keptUnused)
	}
}
