// Code generated in the manner of controller-gen. DO NOT EDIT.

package barge

import "k8s.io/apimachinery/pkg/runtime"

func (in *Sloop) DeepCopy() *Sloop {
	out := *in
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Tender = in.Tender.DeepCopy()
	return &out
}

func (in *Sloop) DeepCopyObject() runtime.Object { return in.DeepCopy() }

func (in *Wherry) DeepCopy() *Wherry {
	out := new(Wherry)
	out.TypeMeta = in.TypeMeta
	in.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return out
}

func (in *Wherry) DeepCopyObject() runtime.Object { return in.DeepCopy() }
