package mergefrom

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func lateDiffIsSentAsARawPatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	body, err := client.MergeFrom(ferry.DeepCopy()).Data(ferry) // want mergefrom/late-base
	if err != nil {
		return err
	}
	return c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, body))
}

func timelyDiffIsSentAsARawPatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	body, err := patch.Data(ferry)
	if err != nil {
		return err
	}
	return c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, body))
}

func liveSideOfAThreeWayDiffIsEncodedLate(ferry *api.Ferry, applied []byte) ([]byte, error) {
	ferry.Spec.Paused = true
	live, _ := json.Marshal(ferry)
	wanted, _ := json.Marshal(ferry)
	return jsonmergepatch.CreateThreeWayJSONMergePatch(applied, wanted, live) // want mergefrom/late-base
}

func subresourceOfTheSpecIsPatchedAgainstItself(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	patch := client.MergeFrom(pod)
	pod.Spec.EphemeralContainers = append(pod.Spec.EphemeralContainers, corev1.EphemeralContainer{})
	return c.SubResource("ephemeralcontainers").Patch(ctx, pod, patch) // want mergefrom/same-base
}
