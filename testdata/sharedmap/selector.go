package sharedmap

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fixtures/api"
	"fixtures/sharedmap/parts"
)

func podLabelReachesTheSelectorUnsafe(ferry *api.Ferry) *appsv1.Deployment {
	labels := map[string]string{"ferry": ferry.Name}
	booth := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}},
	}}
	booth.Spec.Template.Labels["route"] = ferry.Spec.Route // want sharedmap/selector
	return booth
}

func mapIsFilledBeforeBothUses(ferry *api.Ferry) *appsv1.Deployment {
	labels := map[string]string{}
	labels["ferry"] = ferry.Name
	return &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}},
	}}
}

func versionLabelReachesThePodsUnsafe(template corev1.PodTemplateSpec, version string) *appsv1.Deployment {
	booth := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: template.Labels}, Spec: appsv1.DeploymentSpec{Template: template}}
	parts.Label(booth, "version", version) // want sharedmap/selector
	return booth
}

func mapGoesToThePodsAfterTheWriteUnsafe(booth *appsv1.Deployment, version string) {
	labels := map[string]string{"app": "booth"}
	booth.Labels = labels
	metav1.SetMetaDataLabel(&booth.ObjectMeta, "version", version) // want sharedmap/selector
	booth.Spec.Template.Labels = labels
}

func labelReachesTheSelectorOfAServiceUnsafe(ferry *api.Ferry) *corev1.Service {
	labels := map[string]string{"ferry": ferry.Name}
	desk := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.ServiceSpec{Selector: labels}}
	maps.Copy(desk.GetLabels(), ferry.Labels) // want sharedmap/selector
	return desk
}

func sharingComesWithABuiltObjectNoEdit(ferry *api.Ferry) *appsv1.Deployment {
	booth := parts.Booth(ferry.Name)
	booth.Labels["route"] = ferry.Spec.Route // want sharedmap/selector
	return booth
}

// limit: a closure that is only returned counts in the function that makes it.
func writeIsInAReturnedClosureUnsafe(ferry *api.Ferry) (*appsv1.Deployment, func()) {
	labels := map[string]string{"ferry": ferry.Name}
	booth := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
	booth.Spec.Selector = &metav1.LabelSelector{MatchLabels: labels}
	return booth, func() {
		parts.Label(booth, "route", ferry.Spec.Route) // want sharedmap/selector
	}
}

func selectorEntryReachesThePods(ferry *api.Ferry) *appsv1.Deployment {
	labels := map[string]string{}
	booth := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}},
	}}
	booth.Spec.Selector.MatchLabels["ferry"] = ferry.Name // excused sharedmap/for-the-pods
	return booth
}

func entryIsMeantForBoth(ferry *api.Ferry) *appsv1.Deployment {
	labels := map[string]string{}
	booth := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
	booth.Spec.Template.Labels = labels
	booth.Labels["ferry"] = ferry.Name // excused sharedmap/written-to-both
	booth.Spec.Template.Labels["ferry"] = ferry.Name
	return booth
}

func ownerIsLabelledBeforeItsChildIsBuilt(ferry *api.Ferry, booth *appsv1.Deployment) {
	ferry.Labels["ferry"] = ferry.Name // excused sharedmap/passed-down
	booth.Spec.Template.Labels = ferry.Labels
}

func podsGetTheMapOnAnotherBranch(ferry *api.Ferry, isManned bool) (booth *appsv1.Deployment) {
	if isManned {
		booth = &appsv1.Deployment{}
		booth.Spec.Template.Labels = ferry.Labels
	} else {
		delete(ferry.Labels, "crew")
	}
	return booth
}

type labelBuilder struct{ podLabels map[string]string }

func (b *labelBuilder) PodLabels() map[string]string { return b.podLabels }

type labelled interface{ PodLabels() map[string]string }

func newDesk(owner labelled) *corev1.Service {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: owner.PodLabels()}, Spec: corev1.ServiceSpec{Selector: owner.PodLabels()}}
}

type kiosk struct {
	metav1.TypeMeta
	metav1.ObjectMeta `json:"metadata"`
}

func (k *kiosk) PodLabels() map[string]string { return map[string]string{"kiosk": k.Name} }

func otherImplementationSharesItsMap(owner *kiosk) *corev1.Service {
	desk := newDesk(owner)
	desk.Labels["owner"] = owner.Name
	return desk
}

func labelReachesThePodOfAJob(ferry *api.Ferry) *batchv1.Job {
	labels := map[string]string{}
	survey := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
	survey.Spec.Template.Labels = labels
	survey.Labels["ferry"] = ferry.Name // excused sharedmap/runs-once
	return survey
}

func markAsManaged(object metav1.Object) { object.GetLabels()["managed"] = "true" }

// placement: sharedmap/same-for-all
func helpersConstantReachesThePods() *appsv1.Deployment {
	booth := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{}}}
	booth.Spec.Template.Labels = booth.Labels
	markAsManaged(booth) // excused sharedmap/same-for-all
	return booth
}
