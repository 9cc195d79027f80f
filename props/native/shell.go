package native

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// A command that prints more than mostTrace is stopped. Of its other output, mostOutput is kept.
const (
	mostTrace  = 64 << 20
	mostOutput = 16 << 10
)

var errOverran = errors.New("stopped")

// shell is where and for how long commands run.
type shell struct {
	dir   string
	limit time.Duration
	env   []string
}

// run leaves no process behind. Its error wraps errOverran if the command was stopped at a limit.
func (s shell) run(ctx context.Context, command string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.limit, fmt.Errorf("%w after %s", errOverran, s.limit))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := &head{size: mostTrace, full: func() { stop(fmt.Errorf("%w after %d MiB of output", errOverran, mostTrace>>20)) }}
	errOut := &head{size: mostOutput, full: func() {}}

	// A link of thousands of files is too long for one argument. The limits forbid core
	// dumps, and end an endless loop even if this process is killed first.
	cmd := exec.CommandContext(ctx, "sh", "-s")
	cpu := (int(s.limit.Seconds()) + 2) * runtime.NumCPU()
	cmd.Stdin = strings.NewReader(fmt.Sprintf("{ ulimit -c 0; ulimit -t %d; } 2>/dev/null\n{ %s\n} </dev/null\n", cpu, command))
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, out, errOut
	// A compiler that is killed leaves its temporary files.
	cmd.Env = append(append(os.Environ(), "TMPDIR="+s.dir), s.env...)
	// Output that is not read by then is lost, so this must outlast any stall of a busy machine.
	cmd.WaitDelay = 5 * time.Second
	killAll := inOwnGroup(cmd)
	cmd.Cancel = killAll
	if err = cmd.Start(); err == nil {
		err = cmd.Wait()
		_ = killAll()
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		// The command succeeded, and only left a child running.
		err = nil
	} else if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return out.text.String(), errOut.text.String(), err
}

// head keeps the start of what is written to it.
type head struct {
	text bytes.Buffer
	size int
	full func()
}

func (h *head) Write(p []byte) (int, error) {
	room := h.size - h.text.Len()
	if len(p) > room {
		h.full()
	}
	h.text.Write(p[:min(len(p), room)])
	return len(p), nil
}
