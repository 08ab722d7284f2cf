// Package v1 stands in for the package of the same path.
package v1

type TypeMeta struct{ Kind string }

type ObjectMeta struct {
	ResourceVersion string
	Labels          map[string]string
}

func (m *ObjectMeta) GetResourceVersion() string         { return m.ResourceVersion }
func (m *ObjectMeta) GetLabels() map[string]string       { return m.Labels }
func (m *ObjectMeta) SetLabels(labels map[string]string) { m.Labels = labels }

type Object interface {
	GetResourceVersion() string
	GetLabels() map[string]string
	SetLabels(labels map[string]string)
}
