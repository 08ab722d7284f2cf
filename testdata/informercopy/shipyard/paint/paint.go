// Package paint writes to objects on behalf of packages that do not import it.
package paint

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Apply records the colour of obj in a label.
func Apply(obj metav1.Object, colour string) { obj.GetLabels()["colour"] = colour }
