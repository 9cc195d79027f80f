package main

import (
	"fmt"

	"github.com/objcspec/objcspec/model"
)

// questionMarkNotes give the cause and the place of each "?" that the program printed.
func questionMarkNotes(log model.Log) []string {
	places := placeList{seen: map[string]bool{}}
	for _, s := range log.Steps {
		if s.Kind == model.StepUnknownShown {
			places.add(describeSite(s.Site()) + s.Name)
		}
	}
	if len(places.seen) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("a ? in the output stands for a value that is not known:\n  %s", &places)}
}
