package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule"
)

const (
	settingsName     = ".aliaslint.yaml"
	misnamedSettings = ".aliaslint.yml"
)

// settingKeys are also the names of the flags that override them.
var settingKeys = []string{"rules", "exclude", "tags", "baseline", "test"}

// readSettings fills in the options that no flag gave.
func (o *options) readSettings(rules rule.Set) error {
	path, err := o.findSettings()
	if o.config = path; path == "" || err != nil {
		return err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	if err := o.applySettings(rules, content); err != nil {
		return fmt.Errorf("%s: %w", source.Relative(o.dir, path), err)
	}
	return nil
}

// findSettings returns an absolute path, or "" if there are no settings.
func (o *options) findSettings() (string, error) {
	if o.config == off {
		return "", nil
	}
	if o.config != "" {
		return source.Absolute(o.dir, o.config), nil
	}
	folder, ok := source.Nearest(o.dir, settingsName, misnamedSettings, ".git")
	path, misnamed := filepath.Join(folder, settingsName), filepath.Join(folder, misnamedSettings)
	switch {
	case ok && exists(path):
		return path, nil
	case ok && exists(misnamed):
		return "", fmt.Errorf("%s is not read: rename it to %s", source.Relative(o.dir, misnamed), settingsName)
	}
	return "", nil
}

func (o *options) applySettings(rules rule.Set, content []byte) error {
	pairs, err := parseSettings(content)
	if err != nil {
		return err
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(pairs, 2) {
		key, value := pair[0].Value, pair[1]
		switch line := pair[0].Line; {
		case !slices.Contains(settingKeys, key):
			return fmt.Errorf("line %d: unknown key %q; the keys are %s", line, key, strings.Join(settingKeys, ", "))
		case lines[key] > 0:
			return fmt.Errorf("line %d: %s is already set on line %d", line, key, lines[key])
		case !o.given[key] && !isNull(value):
			if err := o.applySetting(rules, key, value); err != nil {
				return fmt.Errorf("line %d: %s: %w", line, key, err)
			}
		}
		lines[key] = pair[0].Line
	}
	return nil
}

func (o *options) applySetting(rules rule.Set, key string, value *yaml.Node) error {
	folder := filepath.Dir(o.config)
	switch key {
	case "test":
		if value.Decode(&o.tests) != nil {
			return errors.New("it takes true or false")
		}
		return nil
	case "baseline":
		var path string
		if value.Decode(&path) != nil || path == "" {
			return errors.New("it takes the name of a file")
		}
		o.baseline = source.Relative(o.dir, source.Absolute(folder, path))
		return nil
	}
	items, err := listOf(value)
	switch {
	case err != nil:
		return err
	case key == "rules":
		o.selection, err = rules.Select(splitTerms(items))
		return err
	case key == "tags":
		o.tags = strings.Join(splitTerms(items), ",")
		return nil
	}
	o.excludes.dir = folder
	for _, glob := range items {
		if err := o.excludes.add(glob); err != nil {
			return fmt.Errorf("%q is %w", glob, err)
		}
	}
	return nil
}

// listOf takes a single value for a list of one.
func listOf(value *yaml.Node) ([]string, error) {
	items := []string{value.Value}
	if value.Kind != yaml.ScalarNode && value.Decode(&items) != nil {
		return nil, errors.New("it takes a list, such as [a, b]")
	}
	return items, nil
}

// bareGlob is an item that starts with *, which YAML reads as an alias.
var bareGlob = regexp.MustCompile(`(?m)^[^#"'\n]*[-\[,:] *\*`)

// parseSettings returns keys and values in turn.
func parseSettings(content []byte) ([]*yaml.Node, error) {
	var pairs []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return pairs, nil
		case err != nil && bareGlob.Match(content):
			return nil, fmt.Errorf("%w; put a glob that starts with * in quotes", err)
		case err != nil:
			return nil, fmt.Errorf("it is not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		top := document.Content[0]
		if top.Kind != yaml.MappingNode && !isNull(top) {
			return nil, fmt.Errorf("line %d: settings are written as key: value; the keys are %s", top.Line, strings.Join(settingKeys, ", "))
		}
		pairs = append(pairs, top.Content...)
	}
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }
