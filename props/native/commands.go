package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/objcspec/objcspec/gen"
	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/props/native/internal/traced"
)

// Commands are the shell commands of a toolchain. They run in a project's folder.
// $in stands for the input files and $out for the output; no name needs quoting.
type Commands struct {
	// Compile makes an object file of one .m file. It must be fit for a shared library.
	Compile string
	// Link makes the executable of object files and shared libraries, and must
	// keep every library, used or not.
	Link string
	// Library makes a shared library that is known by the path $out. Empty means Link with -shared.
	Library string
	// Draft makes a library that is known by the path $name, and may have undefined
	// symbols. Without it, libraries cannot link each other or be missing.
	Draft string
	// Weak is the word before a library in $in that makes the link weak. Without
	// it, no library can be missing.
	Weak string
	// Upward is the word before a library in $in that makes the link upward. Without it, that is a plain link.
	Upward string
	// ARC is the compiler's flag for ARC. Without it, no program counts references.
	ARC string
	// Run runs the executable $in. Empty means "$in".
	Run string
	// Blocks says that the compiler has blocks, and the runtime imp_implementationWithBlock.
	Blocks bool
}

func (c Commands) unsupported() gen.Features {
	features := gen.Threads | gen.Queues
	if c.Draft == "" {
		features |= gen.WeakLinks | gen.CyclicLinks
	}
	if c.Weak == "" {
		features |= gen.WeakLinks
	}
	if !c.Blocks {
		features |= gen.BlockHooks
	}
	if c.ARC == "" {
		features |= gen.Lifetimes
	}
	return features
}

// adapt lets a toolchain without ARC run a program that was written for it: nothing
// is freed then, if by the model that changes no line.
func (c Commands) adapt(ctx context.Context, p model.Program) model.Program {
	if c.ARC != "" || !traced.Frees(p) {
		return p
	}
	plain := p.Clone()
	for file := range plain.Files() {
		file.Memory = model.NeverFreed
	}
	want, err := objc4.Run(ctx, p)
	if got, plainErr := objc4.Run(ctx, plain); err != nil || plainErr != nil || got.FirstDifference(want) >= 0 {
		return p
	}
	return plain
}

// step makes one file.
type step struct {
	out, command string
	needs        []string
	// recipe, if set, is all that the file depends on, so that it can be cached.
	recipe string
}

// plan is how to build a project and run it. Each link needs only earlier steps.
type plan struct {
	compiles, links []step
	run             string
}

func expand(command string, in []string, out, name string) string {
	return strings.NewReplacer("$in", strings.Join(in, " "), "$out", out, "$name", name).Replace(command)
}

func objectOf(source string) string {
	return traced.BuildDir + "/" + strings.TrimSuffix(source, ".m") + ".o"
}

func (c Commands) plan(project *traced.Project) (plan, error) {
	if project.HasBlocks && !c.Blocks {
		return plan{}, fmt.Errorf("%w: this toolchain has no blocks, but for those that dispatch_once runs", errors.ErrUnsupported)
	}
	if project.HasARC() && c.ARC == "" {
		return plan{}, fmt.Errorf("%w: this toolchain has no ARC", errors.ErrUnsupported)
	}
	p := planner{Commands: c, binaries: map[string]traced.Binary{}, sources: map[string]traced.Source{}, begun: map[string]bool{}, made: map[string]bool{}}
	for _, source := range project.Sources {
		p.sources[source.Path] = source
	}
	for _, b := range project.Binaries {
		p.binaries[b.Path] = b
		for _, source := range b.Sources {
			p.compiles = append(p.compiles, c.compile(p.sources[source]))
		}
	}
	var executable traced.Binary
	var libraries []string
	for _, b := range project.Binaries {
		if b.Executable {
			executable = b
		} else if !b.Missing {
			libraries = append(libraries, p.library(b))
		}
	}
	// A linker looks at the libraries' libraries too, and dlopen needs the plugins.
	p.link(executable, c.Link, libraries)
	p.run = expand(cmp.Or(c.Run, "$in"), []string{executable.Path}, "", "")
	return p.plan, p.err
}

// compile has a recipe of one source alone, as the headers never change.
func (c Commands) compile(source traced.Source) step {
	var flags []string
	if source.ARC {
		flags = []string{c.ARC}
	}
	out := objectOf(source.Path)
	return step{out, expand(c.Compile, append(flags, source.Path), out, ""), []string{source.Path}, fmt.Sprintln(c.Compile, flags) + source.Text}
}

type planner struct {
	Commands
	plan
	binaries    map[string]traced.Binary
	sources     map[string]traced.Source
	begun, made map[string]bool
	err         error
}

// library returns the file to link against: a draft, if the library is missing
// or is itself waiting for this link.
func (p *planner) library(b traced.Binary) string {
	switch {
	case p.made[b.Path]:
	case b.Missing && (p.Weak == "" || p.Draft == ""):
		p.err = fmt.Errorf("%w: this toolchain has no weak links, so no image can be missing", errors.ErrUnsupported)
	case p.begun[b.Path] && p.Draft == "":
		p.err = fmt.Errorf("%w: this toolchain has no draft command, so libraries cannot link each other", errors.ErrUnsupported)
	case b.Missing || p.begun[b.Path]:
		return p.draft(b)
	default:
		p.begun[b.Path] = true
		p.link(b, cmp.Or(p.Library, p.Link+" -shared"), nil)
	}
	return b.Path
}

func (p *planner) draft(b traced.Binary) string {
	out := traced.BuildDir + "/draft-" + path.Base(b.Path)
	if !p.made[out] {
		p.add(step{out: out, command: expand(p.Draft, objectsOf(b), out, b.Path), needs: objectsOf(b)})
	}
	return out
}

func (p *planner) link(b traced.Binary, command string, after []string) {
	in, needs := objectsOf(b), objectsOf(b)
	for _, link := range b.Links {
		// In a batch, the other links are symbolic ones.
		if library, built := p.binaries[link]; built {
			if link = p.library(library); library.Missing {
				in = append(in, p.Weak)
			} else if p.Upward != "" && slices.Contains(b.Upward, library.Path) {
				in = append(in, p.Upward)
			}
			needs = append(needs, link)
		}
		in = append(in, link)
	}
	s := step{out: b.Path, command: expand(command, in, b.Path, b.Path), needs: slices.Concat(needs, after)}
	if b.Fixed {
		s.recipe = fmt.Sprintln(s.command) + p.compile(p.sources[b.Sources[0]]).recipe
	}
	p.add(s)
}

func (p *planner) add(s step) { p.links, p.made[s.out] = append(p.links, s), true }

func objectsOf(b traced.Binary) []string {
	objects := make([]string, len(b.Sources))
	for i, source := range b.Sources {
		objects[i] = objectOf(source)
	}
	return objects
}
