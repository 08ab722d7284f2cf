package fix

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Draft gathers the edits to one declaration. Once a part of it cannot be
// written, the whole fix is void, so its methods return no errors.
type Draft struct {
	*Decl
	edits   []analysis.TextEdit
	imports []analysis.TextEdit
	crowded []int // the lines of the calls in brackets whose statements do more
	void    bool
}

// NewDraft returns a fix without edits.
func (d *Decl) NewDraft() *Draft { return &Draft{Decl: d} }

// Name returns a name that begins with stem and means nothing yet in the
// declaration. Fixes that may be applied together pass different ranks.
func (f *Draft) Name(stem string, rank int) string {
	taken := map[string]bool{}
	for node := range ast.Preorder(f.Root) {
		if name, ok := node.(*ast.Ident); ok {
			if object := f.ObjectOf(name); object == nil || object.Parent() != nil {
				taken[name.Name] = true
			}
		}
		// A goto must not jump over a declaration.
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO {
			f.void = true
		}
	}
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, n), n+1 {
		if !taken[name] && !token.IsKeyword(name) && f.lookup(name, f.Root.Pos()) == nil {
			if rank--; rank < 0 {
				return name
			}
		}
	}
}

// Replace writes text in the place of node.
func (f *Draft) Replace(node ast.Node, text string) { f.ReplaceRange(node.Pos(), node.End(), text) }

// ReplaceRange voids the fix if it would delete a comment.
func (f *Draft) ReplaceRange(from, to token.Pos, text string) {
	if slices.ContainsFunc(f.file.Comments, func(c *ast.CommentGroup) bool { return from < c.End() && c.Pos() < to }) {
		f.void = true
	}
	f.add(from, to, text)
}

// InsertBefore adds lines above a listed statement and the comment that introduces it.
func (f *Draft) InsertBefore(stmt ast.Stmt, lines ...string) {
	start, indent := f.introduction(stmt), f.indent(stmt.Pos())
	f.add(start, start, strings.Join(lines, "\n"+indent)+"\n"+indent)
}

// InsertAfter adds lines below a listed statement and the comment that ends its line.
func (f *Draft) InsertAfter(stmt ast.Stmt, lines ...string) {
	end, indent := f.trailer(stmt), f.indent(stmt.Pos())
	f.add(end, end, "\n"+indent+strings.Join(lines, "\n"+indent))
}

// Move takes a statement that has its lines to itself, and its comments, up to
// above an earlier statement of its block.
func (f *Draft) Move(stmt, above ast.Stmt) {
	list := Statements(f.Parent(stmt))
	start, end := f.introduction(stmt), f.trailer(stmt)
	f.InsertBefore(above, f.between(start, end))
	gap := f.trailer(list[slices.Index(list, stmt)-1])
	gap += token.Pos(len(strings.TrimRight(f.between(gap, start), " \t\r\n")))
	if strings.Count(f.between(gap, start), "\n") > 1 { // the empty line above it stays
		gap, end = start, f.introduction(list[min(slices.Index(list, stmt)+1, len(list)-1)])
		f.void = f.void || end <= start || strings.TrimSpace(f.between(min(f.trailer(stmt), end), end)) != ""
	}
	f.add(gap, end, "")
}

func (f *Draft) add(from, to token.Pos, text string) {
	f.edits = append(f.edits, analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)})
}

// lineUpTo returns what stands before pos on its line.
func (d *Decl) lineUpTo(pos token.Pos) string {
	return d.between(d.pass.Fset.File(pos).LineStart(d.line(pos)), pos)
}

func (d *Decl) indent(pos token.Pos) string {
	line := d.lineUpTo(pos)
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}

func (d *Decl) startsLine(pos token.Pos) bool { return d.lineUpTo(pos) == d.indent(pos) }

// introduction returns the start of the comment directly above node, or of node.
func (d *Decl) introduction(node ast.Node) token.Pos {
	for _, comment := range d.file.Comments {
		if d.line(comment.End()) == d.Line(node)-1 && d.startsLine(comment.Pos()) && d.startsLine(node.Pos()) {
			return comment.Pos()
		}
	}
	return node.Pos()
}

// trailer returns the end of the comment that follows node on its line, or of node.
func (d *Decl) trailer(node ast.Node) token.Pos {
	for _, group := range d.file.Comments {
		if comment := group.List[0]; comment.Pos() >= node.End() && strings.Trim(d.between(node.End(), comment.Pos()), " \t") == "" {
			return comment.End()
		}
	}
	return node.End()
}

// Edits returns the fix, or nil if it is void. It leaves formatted code formatted.
func (f *Draft) Edits() []analysis.TextEdit {
	if f.void || len(f.edits) == 0 {
		return nil
	}
	slices.SortStableFunc(f.edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	var edited strings.Builder
	next := f.Root.Pos()
	for _, edit := range f.edits {
		if edit.Pos < next {
			return nil
		}
		edited.WriteString(f.between(next, edit.Pos))
		edited.Write(edit.NewText)
		next = edit.End
	}
	edited.WriteString(f.between(next, f.Root.End()))

	formatted, err := format.Source([]byte(edited.String()))
	if err != nil {
		return nil
	}
	original := f.Text(f.Root)
	if tidy, _ := format.Source([]byte(original)); string(tidy) == original && string(formatted) != edited.String() {
		// The edits realign comments, or open up a block that stood on one line.
		return append(f.imports, difference(f.Root.Pos(), original, string(formatted)))
	}
	return append(f.imports, f.edits...)
}

// Together returns the edits of several drafts for one file as one fix, or nil if one of them is void.
func Together(drafts []*Draft) []analysis.TextEdit {
	var edits []analysis.TextEdit
	for _, draft := range drafts {
		if draft.Edits() == nil && (draft.void || len(draft.edits) > 0) {
			return nil
		}
		edits = append(edits, draft.Edits()...)
	}
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	return slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool { return a.Pos == b.Pos && string(a.NewText) == string(b.NewText) })
}

// difference returns one edit, of whole lines, that turns the text at start into another.
func difference(start token.Pos, before, after string) analysis.TextEdit {
	old, wanted := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	for len(old) > 0 && len(wanted) > 0 && old[0] == wanted[0] {
		start += token.Pos(len(old[0]))
		old, wanted = old[1:], wanted[1:]
	}
	for len(old) > 0 && len(wanted) > 0 && old[len(old)-1] == wanted[len(wanted)-1] {
		old, wanted = old[:len(old)-1], wanted[:len(wanted)-1]
	}
	return analysis.TextEdit{Pos: start, End: start + token.Pos(len(strings.Join(old, ""))), NewText: []byte(strings.Join(wanted, ""))}
}
