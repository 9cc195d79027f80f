package native

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// built is a project in a temporary folder, with the command that runs it.
type built struct{ dir, run string }

// build calls use with the built project, and then removes it.
func (t Toolchain) build(ctx context.Context, project *traced.Project, symlinks map[string]string, use func(built) error) error {
	plan, err := t.Commands.plan(project)
	if err != nil {
		return err
	}
	return t.follow(ctx, plan, project.Sources, symlinks, use)
}

func (t Toolchain) follow(ctx context.Context, plan plan, sources []traced.Source, symlinks map[string]string, use func(built) error) (err error) {
	dir, err := os.MkdirTemp("", "objcspec-")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(dir)) }()
	// Commands run in it, so a relative TMPDIR would lead them elsewhere.
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	b := builder{t, shell{dir: absolute, limit: cmp.Or(t.BuildLimit, DefaultBuildLimit)}}
	if err := b.write(sources, symlinks); err != nil {
		return err
	}
	compilers, compiling := errgroup.WithContext(ctx)
	compilers.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range plan.compiles {
		compilers.Go(func() error { return b.makeOrReuse(compiling, s) })
	}
	if err := compilers.Wait(); err != nil {
		return err
	}
	for _, s := range plan.links {
		if err := b.makeOrReuse(ctx, s); err != nil {
			return err
		}
	}
	return use(built{absolute, plan.run})
}

type builder struct {
	Toolchain
	shell
}

func (b builder) path(name string) string { return filepath.Join(b.dir, name) }

func (b builder) write(sources []traced.Source, symlinks map[string]string) error {
	errs := []error{os.Mkdir(b.path(traced.BuildDir), 0o777)}
	for _, s := range sources {
		errs = append(errs, os.WriteFile(b.path(s.Path), []byte(s.Text), 0o666))
	}
	for link, target := range symlinks {
		errs = append(errs, os.MkdirAll(filepath.Dir(b.path(link)), 0o777), os.Symlink(target, b.path(link)))
	}
	return cmp.Or(errs...)
}

func (b builder) makeOrReuse(ctx context.Context, s step) error {
	if s.recipe == "" {
		return b.make(ctx, s)
	}
	key := sha256.Sum256([]byte(s.recipe))
	if object := b.Cache.get(key); object != nil {
		return os.WriteFile(b.path(s.out), object, 0o777)
	}
	if err := b.make(ctx, s); err != nil {
		return err
	}
	object, err := os.ReadFile(b.path(s.out))
	b.Cache.put(key, object)
	return err
}

func (b builder) make(ctx context.Context, s step) error {
	stdout, stderr, err := b.run(ctx, s.command)
	if _, missing := os.Stat(b.path(s.out)); err == nil && missing != nil {
		err = errors.New("it wrote no " + s.out + "; the command must name $out")
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return &Failure{Kind: BuildFailed, Command: s.command, Status: err.Error(), Output: stdout[:min(len(stdout), mostOutput)] + stderr}
}
