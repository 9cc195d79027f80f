package source

import "context"

// ReadBuilds is [Reader.ReadFiles] with a survey of each program.
func (r *Reader) ReadBuilds(_ context.Context, names ...string) ([]Build, error) {
	recordings, err := r.ReadFiles(names...)
	builds := make([]Build, len(recordings))
	for i, recording := range recordings {
		builds[i] = Build{recording, Survey{Notes: r.Notes}}
	}
	return builds, err
}
