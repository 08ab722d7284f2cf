// Package convert brings old specs up to date.
package convert

import (
	"errors"

	"fixtures/api"
)

// ConvertBoiler replaces the boiler of spec with an engine.
func ConvertBoiler(spec *api.FerrySpec) error {
	if spec.Boiler == nil {
		return errors.New("no boiler to convert")
	}
	spec.Engine = &api.Engine{Fuel: "coal", Power: spec.Boiler.Pressure}
	spec.Boiler = nil
	return nil
}

// ConvertedSpec returns a new spec with an engine in place of the boiler.
func ConvertedSpec(spec api.FerrySpec) api.FerrySpec {
	if spec.Boiler != nil {
		spec.Engine = &api.Engine{Fuel: "coal", Power: spec.Boiler.Pressure}
		spec.Boiler = nil
	}
	return spec
}
