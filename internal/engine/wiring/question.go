package wiring

import "slices"

// A Question asks which types or functions reach some nodes, or which options of a cache.
type Question struct {
	Of   Kind // Type, Func or NoCopies
	From []Node
	// Followed holds the nodes of the types or functions that the first pass has taken for the answer.
	Followed []Node
}

// Key is the same for the questions that have the same answer.
func (q Question) Key() Node {
	key := Node(q.Of)
	for _, node := range q.From {
		key = (key ^ node).sub("", 0)
	}
	return key
}

// An Answer lists what reaches some nodes.
type Answer struct {
	Items  []Item
	Unseen bool // more may come from code without a graph
}

func (a Answer) has(identity Node) bool {
	return slices.ContainsFunc(a.Items, func(item Item) bool { return item.identity() == identity })
}

// Uncopied returns the option by which a client reads objects of a kind without
// copying them. The kind is "" if it is not known.
func (a Answer) Uncopied(kind string) (Item, bool) {
	if slices.ContainsFunc(a.Items, func(item Item) bool {
		return item.Kind == Direct || item.Kind == Copies && (item.Name == kind || kind == "")
	}) {
		return Item{}, false
	}
	i := slices.IndexFunc(a.Items, func(item Item) bool { return item.Kind == NoCopies && (item.Name == kind || item.Name == "") })
	if i < 0 {
		return Item{}, false
	}
	return a.Items[i], true
}

// Questions are what a package would like to know from the rest of its module.
type Questions struct {
	Asked   []Question
	Holders []Node // that it reads
}

// Answers hold what a package did not know by itself.
type Answers struct {
	Reaching map[Node]Answer // by the key of a question
	Kept     map[Node][]Kept // by holder
}

// IsEmpty reports whether the first pass stands.
func (a Answers) IsEmpty() bool { return len(a.Reaching) == 0 && len(a.Kept) == 0 }

// Answer returns the answers that differ from what the first pass has assumed.
func (s *Solution) Answer(questions Questions) Answers {
	answers := Answers{map[Node]Answer{}, map[Node][]Kept{}}
	for _, q := range questions.Asked {
		if answer := s.To(q); q.isNews(answer) {
			answers.Reaching[q.Key()] = answer
		}
	}
	for _, holder := range questions.Holders {
		if kept := s.kept[holder]; kept != nil {
			answers.Kept[holder] = kept
		}
	}
	return answers
}

// To returns the answer to a question.
func (s *Solution) To(q Question) Answer {
	if q.Of == NoCopies {
		return s.Reaching(q.From, NoCopies, Copies, Direct)
	}
	return s.Reaching(q.From, q.Of)
}

func (q Question) isNews(answer Answer) bool {
	if q.Of == NoCopies {
		return slices.ContainsFunc(answer.Items, func(item Item) bool { return item.Kind == NoCopies })
	}
	isWider := slices.ContainsFunc(answer.Items, func(item Item) bool { return !slices.Contains(q.Followed, item.Node) })
	return isWider || len(answer.Items) > 0 && len(answer.Items) < len(q.Followed) && !answer.Unseen
}

// Packages returns the paths of the packages whose functions the answers name, in order.
func (a Answers) Packages() []string {
	var paths []string
	for _, answer := range a.Reaching {
		for _, item := range answer.Items {
			paths = append(paths, item.Package)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
