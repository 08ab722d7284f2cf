package metamorphic

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A variant is the changes that make one rewritten copy of the fixtures.
type variant struct {
	name   string
	source *fixtures

	edits     map[*declaration][]edit
	order     map[*file][]*declaration
	imports   map[*file][]importSpec
	additions map[*file]string // declarations at the end
	prefixes  map[*file]string // of the file's name

	written map[string]*writtenFile // by absolute path
}

// An importSpec has the path as the fixtures spell it.
type importSpec struct{ name, path string }

type writtenFile struct {
	original *file
	text
}

func newVariant(name string, source *fixtures) *variant {
	v := &variant{
		name:      name,
		source:    source,
		edits:     map[*declaration][]edit{},
		order:     map[*file][]*declaration{},
		imports:   map[*file][]importSpec{},
		additions: map[*file]string{},
		prefixes:  map[*file]string{},
		written:   map[string]*writtenFile{},
	}
	for _, f := range source.files {
		v.order[f] = f.declarations
	}
	return v
}

func (v *variant) edit(d *declaration, edits ...edit) { v.edits[d] = append(v.edits[d], edits...) }

// importName imports a package into f, under a name that no variable hides.
func (v *variant) importName(f *file, importPath string) string {
	i := slices.IndexFunc(v.imports[f], func(spec importSpec) bool { return spec.path == importPath })
	if i < 0 {
		i = len(v.imports[f])
		base := strings.NewReplacer("-", "", ".", "").Replace(path.Base(importPath))
		v.imports[f] = append(v.imports[f], importSpec{fmt.Sprintf("%s_%d", base, i), importPath})
	}
	return v.imports[f][i].name
}

// changedPlaces counts the declarations that read differently or stand
// elsewhere, and the blank imports.
func (v *variant) changedPlaces() int {
	places := 0
	for _, f := range v.source.files {
		for i, d := range v.order[f] {
			if d != f.declarations[i] || v.isEdited(d) {
				places++
			}
		}
		for _, spec := range v.imports[f] {
			if spec.name == "_" {
				places++
			}
		}
	}
	return places
}

func (v *variant) isEdited(d *declaration) bool {
	return !bytes.Equal(v.rewritten(d).code, d.file.verbatim(d.start, d.end).code)
}

func (v *variant) rewritten(d *declaration) text { return d.file.excerpt(d.start, d.end, v.edits[d]) }

// write puts the variant into a folder of its own in the module at root.
func (v *variant) write(root string) error {
	for _, f := range v.source.files {
		parts := []text{v.header(f)}
		for _, d := range v.order[f] {
			parts = append(parts, v.rewritten(d))
		}
		content := join(append(parts, invented(v.additions[f]))...)

		folder, base := filepath.Split(v.source.relativeName(f))
		name := filepath.Join(root, v.name, folder, v.prefixes[f]+base)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, content.code, 0o644); err != nil {
			return err
		}
		v.written[name] = &writtenFile{f, content}
	}
	return nil
}

func (v *variant) header(f *file) text {
	var edits []edit
	for _, spec := range f.syntax.Imports {
		edits = append(edits, f.replacement(spec.Path, v.quotedImportPath(f.pkg.Info.PkgNameOf(spec).Imported().Path())))
	}
	header := f.excerpt(f.syntax.FileStart, f.headerEnd, edits)
	for _, spec := range v.imports[f] {
		header = join(header, invented(fmt.Sprintf("import %s %s\n", spec.name, v.quotedImportPath(spec.path))))
	}
	return header
}

func (v *variant) quotedImportPath(original string) string {
	if isRewritten(original) {
		return strconv.Quote(path.Join(modulePath, v.name, strings.TrimPrefix(original, modulePath)))
	}
	return strconv.Quote(original)
}
