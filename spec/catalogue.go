package spec

import (
	"slices"

	"github.com/objcspec/objcspec/model"
)

// Chapter is the invariants on one topic.
type Chapter struct {
	Title      string
	Invariants []Invariant[*Launch]
}

// Chapters is the catalogue of the invariants on a launch, by topic.
func Chapters() []Chapter {
	return []Chapter{
		{"The five headline invariants", []Invariant[*Launch]{
			superclassFirst, classesBeforeCategories, loadExactlyOnce, lastCategoryInitializeWins, swizzleChainsCompose,
		}},
		{"+load", []Invariant[*Launch]{
			classesLoadInCompileOrder, categoriesLoadInCompileOrder, categoryFollowsItsClass, loadIsNotInherited,
			loadIsCalledDirectly, loadByHandIsAMessage, constructorsFollowLoads,
		}},
		{"+initialize", []Invariant[*Launch]{
			initializeBeforeFirstMessage, initializeOnlyOnDemand, initializeOnce, initializeIsInherited,
			messageFromLoadInitializes, initializeCycleEnds, initializeByHandRunsAgain,
			onlyFailedLookupInitializes, selfTestGuardsBody, onceRunsOnce,
		}},
		{"Categories", []Invariant[*Launch]{lastCategoryWins, methodListKeepsEveryVersion, lookupClimbsSuperclasses}},
		{"Swizzling", []Invariant[*Launch]{swizzleTakesEffectAtOnce, exchangeTwiceUndoesItself, onceProtectsSwizzle, swizzleInLoadIsNotHidden}},
		{"The runtime's calls", []Invariant[*Launch]{
			addMethodKeepsOwnMethod, replaceReturnsNullIfItAdds, callsTakeEffectAtOnce, hookingInitializesNothing,
			newHooksWrapTheOldMethod, setClassChangesOneObject, nullArgumentsDoNothing,
		}},
		{"Messages that the runtime and NSObject send", []Invariant[*Launch]{
			failedLookupAsksResolver, classMethodIsResolvedTwice, failureIsForgottenOnAChange, missingMethodIsForwarded,
			forwardingGoesInOrder, newSendsAllocThenInit,
		}},
		{"Images", []Invariant[*Launch]{
			linksStartFirst, firstImageCategoryWins, lateCategoryTakesEffect, loadingIsNotReentered, missingClassIsSkipped,
		}},
		{"Threads", []Invariant[*Launch]{threadsWaitForInitialize, waitsLastUntilDone, threadsWaitOnlyForCause}},
		{"The life of an object", []Invariant[*Launch]{
			lastReleaseDeallocates, deallocRunsSubclassFirst, hooksOnDeallocCompose, deallocSeesAWholeObject, weakIsNilOnceDying,
			storeRetainsBeforeItReleases, associationsGoByKey, poolDrainsNewestFirst, blockOwnsItsCaptures,
			overriddenRetainIsSent, keepingAClassInitializesIt,
		}},
		{"Classes", []Invariant[*Launch]{
			readingAClassInitializesNothing, classPairIsNamedByRegistering, ivarsAreAddedBeforeRegistering, disposedClassIsGone,
			duplicateSharesTheMetaclass, setSuperclassMovesBothSides, conformanceFollowsProtocols, propertiesAreInherited, methodListHasEveryMethod,
		}},
		{"Exceptions", []Invariant[*Launch]{firstMatchingCatchWins, finallyRunsOnce, synchronizedAlwaysUnlocks, initializeThatThrowsIsDone}},
		{"Queues", []Invariant[*Launch]{
			serialQueueKeepsOrder, asyncDoesNotWait, waitsEndWhenSignalled, syncToOwnQueueDies, loadRunsOnTheMainThread,
			synchronizedExcludesOtherThreads,
		}},
		{"Crashes and deadlocks", []Invariant[*Launch]{diesOnlyForCause}},
	}
}

// Invariants lists every invariant on a launch, the five headline ones first.
func Invariants() []Invariant[*Launch] { return slices.Clone(invariants) }

// Headlines lists the five headline invariants.
func Headlines() []Invariant[*Launch] { return Chapters()[0].Invariants }

var invariants = func() (all []Invariant[*Launch]) {
	for _, chapter := range Chapters() {
		all = append(all, chapter.Invariants...)
	}
	return all
}()

// Verify judges a trace of p by every invariant. It fails only if p is invalid.
func Verify(p model.Program, trace model.Trace) ([]Violation, error) {
	launch, err := Index(p, trace)
	if err != nil {
		return nil, err
	}
	defer launch.Release()
	return launch.Verify(), nil
}

// Verify judges a launch by every invariant.
func (l *Launch) Verify() []Violation {
	var all Verdict
	for i := range invariants {
		invariants[i].addTo(&all, l)
	}
	return all.Violations
}
