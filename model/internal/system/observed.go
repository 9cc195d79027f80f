package system

import (
	"slices"
	"strings"

	"github.com/objcspec/objcspec/model"
)

// What follows is in no header. It was looked up in two public listings of what the runtime holds on a device:
// github.com/nst/iOS-Runtime-Headers for iOS 12, and github.com/MTACS/iOS-17-Runtime-Headers.

// observedOverrides has the overrides in iOS 17 of the instance methods that libraries often hook.
var observedOverrides = map[string]string{
	"UIView": `becomeFirstResponder release retain setValue:forKey:`,
	"UIWindow": `awakeFromNib becomeFirstResponder initWithCoder: initWithFrame: removeFromSuperview setBounds: setCenter: setFrame: setHidden:
		traitCollectionDidChange:`,
	"UIControl": `hitTest:withEvent: touchesBegan:withEvent: touchesCancelled:withEvent: touchesEnded:withEvent: touchesEstimatedPropertiesUpdated:
		touchesMoved:withEvent:`,
	"UIButton": `intrinsicContentSize layoutSubviews setBounds: setFrame: sizeThatFits: traitCollectionDidChange:`,
	"UILabel":  `drawRect: initWithFrame: intrinsicContentSize setBounds: setFrame: sizeThatFits: traitCollectionDidChange:`,
	"UIImageView": `drawRect: initWithCoder: initWithFrame: layoutSubviews setBackgroundColor: setBounds: setFrame: setHidden: sizeThatFits:
		traitCollectionDidChange:`,
	"UIScrollView": `hitTest:withEvent: initWithFrame: layoutSubviews removeFromSuperview setBounds: setCenter: setFrame: touchesBegan:withEvent:
		touchesCancelled:withEvent: touchesEnded:withEvent: touchesMoved:withEvent: traitCollectionDidChange:`,
	"UITableView": `awakeFromNib didMoveToWindow hitTest:withEvent: initWithFrame: layoutSubviews setBackgroundColor: setBounds: setFrame: sizeThatFits:
		touchesBegan:withEvent: touchesCancelled:withEvent: touchesEnded:withEvent: touchesMoved:withEvent: touchesShouldCancelInContentView:
		willMoveToSuperview:`,
	"UICollectionView": `didMoveToWindow initWithFrame: intrinsicContentSize layoutSubviews setBackgroundColor: setBounds: setFrame: touchesBegan:withEvent:
		touchesCancelled:withEvent: touchesEnded:withEvent: touchesMoved:withEvent:`,
	"UITableViewCell": `didMoveToSuperview hitTest:withEvent: initWithFrame: layoutSubviews removeFromSuperview setBackgroundColor: setBounds: setCenter:
		setFrame: sizeThatFits: touchesBegan:withEvent: touchesCancelled:withEvent: touchesEnded:withEvent: touchesMoved:withEvent:
		traitCollectionDidChange: willMoveToSuperview:`,
	"UICollectionViewCell": `initWithCoder: initWithFrame: layoutSubviews setBackgroundColor: sizeThatFits: traitCollectionDidChange:`,
	"UITextField": `becomeFirstResponder didMoveToWindow drawRect: hitTest:withEvent: initWithFrame: layoutSubviews removeFromSuperview
		resignFirstResponder setBackgroundColor: setBounds: setFrame: sizeThatFits: touchesCancelled:withEvent: touchesEnded:withEvent:
		traitCollectionDidChange: willMoveToWindow: valueForKey: valueForUndefinedKey:`,
	"UITextView": `becomeFirstResponder hitTest:withEvent: initWithFrame: intrinsicContentSize layoutSubviews resignFirstResponder setBounds: setFrame:
		sizeThatFits: traitCollectionDidChange:`,
	"UINavigationBar": `didMoveToWindow hitTest:withEvent: initWithFrame: intrinsicContentSize layoutSubviews setBounds: setCenter: setFrame: sizeThatFits:
		touchesBegan:withEvent: touchesCancelled:withEvent: touchesEnded:withEvent: touchesMoved:withEvent: traitCollectionDidChange:`,
	"UITabBar": `hitTest:withEvent: initWithCoder: initWithFrame: layoutSubviews setAlpha: setBounds: setFrame: setHidden: sizeThatFits:
		touchesBegan:withEvent: touchesCancelled:withEvent: touchesEnded:withEvent: touchesMoved:withEvent: traitCollectionDidChange:`,
	"UIToolbar": `drawRect: initWithCoder: initWithFrame: intrinsicContentSize layoutSubviews pointInside:withEvent: setBounds: setFrame: sizeThatFits:`,
	"UISearchBar": `becomeFirstResponder didMoveToSuperview didMoveToWindow hitTest:withEvent: intrinsicContentSize layoutSubviews resignFirstResponder
		setBounds: setCenter: setFrame: sizeThatFits: traitCollectionDidChange: willMoveToSuperview: willMoveToWindow:`,
	"UIViewController": `awakeFromNib release retain setValue:forKey:`,
	"UINavigationController": `becomeFirstResponder childViewControllerForStatusBarHidden childViewControllerForStatusBarStyle didMoveToParentViewController: loadView
		preferredStatusBarStyle supportedInterfaceOrientations viewDidAppear: viewDidDisappear: viewDidLayoutSubviews viewDidUnload
		viewWillAppear: viewWillDisappear: viewWillTransitionToSize:withTransitionCoordinator: valueForUndefinedKey:`,
	"UITabBarController": `becomeFirstResponder childViewControllerForStatusBarHidden childViewControllerForStatusBarStyle initWithNibName:bundle: loadView
		supportedInterfaceOrientations traitCollectionDidChange: viewDidAppear: viewDidDisappear: viewDidLoad viewWillAppear:
		viewWillDisappear: viewWillTransitionToSize:withTransitionCoordinator:`,
	"UISplitViewController": `childViewControllerForStatusBarStyle didMoveToParentViewController: loadView supportedInterfaceOrientations traitCollectionDidChange:
		viewDidAppear: viewDidDisappear: viewDidLayoutSubviews viewWillAppear: viewWillDisappear: viewWillLayoutSubviews
		viewWillTransitionToSize:withTransitionCoordinator:`,
	"UITableViewController":      `loadView viewDidAppear: viewWillAppear: viewWillDisappear:`,
	"UICollectionViewController": `loadView viewDidAppear: viewWillAppear: viewWillDisappear: viewWillUnload`,
	"UIPageViewController": `initWithNibName:bundle: loadView supportedInterfaceOrientations viewDidAppear: viewDidDisappear: viewWillAppear: viewWillDisappear:
		viewWillUnload`,
	"UIAlertController": `initWithNibName:bundle: loadView shouldAutorotate traitCollectionDidChange: viewDidAppear: viewDidDisappear: viewDidLayoutSubviews
		viewDidLoad viewWillAppear: viewWillDisappear: viewWillLayoutSubviews viewWillTransitionToSize:withTransitionCoordinator:`,
	"WKWebView": `becomeFirstResponder didMoveToWindow initWithFrame: layoutSubviews removeFromSuperview resignFirstResponder setBackgroundColor:
		setBounds: setFrame: valueForUndefinedKey:`,
}

// observedPrivate has the private methods of both systems whose names are plain enough for a category to hit upon.
var observedPrivate = map[string]string{
	"NSObject": `+isFault -addObserver: -addObserverBlock: -finishObserving -isFault -removeObservation:`,
	"NSString": `+hyphenationFactor +typesetterBehavior +usesFontLeading +usesScreenFonts -decimalValue -displayableString -queryKeysAndValues
		-significantText`,
	"NSArray":             `+arrayWithSet: -allObjects -countForObject: -indexesOfObject: -initWithObject: -initWithSet: -objectPassingTest: -reversedArray`,
	"NSMutableArray":      `-addObjectsFromSet: -removeFirstObject -replaceObject: -setOrderedSet: -setSet:`,
	"NSDictionary":        `-allObjects -containsKey: -containsObject: -countForKey: -countForObject: -getKeys: -getObjects: -invertedDictionary`,
	"NSMutableDictionary": `-invert`,
	"NSSet":               `+setWithOrderedSet: -countForObject: -getObjects: -initWithObject: -objectPassingTest:`,
	"NSDate":              `+dateWithDate: -initWithDate: -isInSameDayAsDate: -isInToday -isInTomorrow -isInYesterday`,
	"NSURL": `+mapsURLWithQuery: -isAccountURL -isHTTPOrHTTPSURL -isInternalUIKitURL -isJavaScriptURL -isWebcalURL -phobosURL -radarWebURL
		-searchResultDomain`,
	"NSBundle": `+currentNibPath +loadedBundles +popNibPath +pushNibPath: -bundleLanguages -versionNumber`,
	"UIApplication": `+displayIdentifier +isRunningEventPump +rendersLocally +runStatusBarServer -addStatusBarItem: -applicationSuspend -backlightLevel
		-endRemoteSheet: -failedTest: -finishedIPTest: -finishedTest: -handleKeyEvent: -handleKeyHIDEvent: -handleKeyUIEvent: -handleTestURL:
		-headsetButtonDown: -headsetButtonUp: -isFrontBoard -isHandlingURL -isLocked -isPPTAvailable -isRunningQuitTest -isRunningTest
		-isRunningTest: -isSuspended -launchedToTest -lockButtonDown: -lockButtonUp: -lockDevice: -mediaKeyDown: -mediaKeyUp: -menuButtonDown:
		-menuButtonUp: -popRunLoopMode: -pushRunLoopMode: -resultsForTest: -ringerChanged: -rotateIfNeeded: -runModal: -setBacklightLevel:
		-shortcutService -shouldLaunchSafe -startLeaking -startedIPTest: -startedTest: -statusBar -statusBarHeight -statusBarWindow
		-stopCHUDRecording -stopLeaking -stopModal -suspend -userHomeDirectory -volumeChanged:`,
	"UIDevice":    `-buildVersion -setOrientation:`,
	"UIScreen":    `-bitsPerComponent -displayIdentity -fbsDisplay -gamut -setFocusEnabled: -snapshot -snapshotView`,
	"UIResponder": `-endSelectionChange -firstResponder -gestureChanged: -gestureEnded: -gestureStarted: -isEditing -nextFirstResponder -scrollWheel:`,
	"UIView": `+beginAnimations: +disableAnimation +enableAnimation +endAnimations +throttledFlush -charge -compositingMode -containsView:
		-focusGuides -frameOrigin -hitRect -initWithSize: -movedFromWindow: -movedToSuperview: -movedToWindow: -needsDisplay -origin
		-reduceWidth: -setCharge: -setClearsContext: -setClipsSubviews: -setFrameOrigin: -setOrigin: -setRotationBy: -setSafeAreaInsets:
		-snapshot -snapshotView -viewTraversalMark -visibleBounds`,
	"UIWindow": `+keyWindow -autorotates -bitsPerComponent -createIOSurface -firstResponder -isInternalWindow -isRotating -keyboardDidHide -level
		-makeKey: -orderFront: -orderOut: -redo: -representation -setAutorotates: -setLevel: -undo: -warpPoint:`,
	"UIViewController": `-containmentSupport -contentScrollView -currentAction -defaultPNGName -dropShadowView -forceUnloadView -formSheetSize -isSheet
		-loadViewIfRequired -modalInPopover -moreListImage -moreListTableCell -previewActions -previewMenuItems -searchBarHidNavBar
		-setDropShadowView: -setFormSheetSize: -setIsSheet: -setNibBundle: -setNibName: -unloadViewForced:`,
	"UINavigationController": `-defaultPNGName -detachPalette: -editing -isCustomTransition -isExpanded -isShown -lastOperation -moreListImage -moreListTableCell
		-navigationBarClass -searchBarHidNavBar -setIsExpanded: -setNavigationBar: -setToolbar:`,
	"UINavigationBar": `+defaultPromptFont +defaultSize -animationFactory -availableTitleArea -backgroundEffects -currentBackButton -currentContentSize
		-currentLeftView -currentRightView -defaultHeight -disableAnimation -enableAnimation -hideButtons -isAnimationEnabled -isLocked
		-isMinibar -navigationItems -popNavigationItem -prompt -promptBounds -promptView -refreshControlHost -setLocked: -setPrompt:
		-setRightMargin: -setTitleView: -updatePrompt`,
	"UIScrollView": `-accessoryInsets -accessoryViews -delayed: -handlePan: -handlePinch: -isZoomEnabled -setAccessoryViews: -setSafeAreaInsets:
		-setZoomEnabled:`,
	"UITableView": `-canBeEdited -currentTouch -dragSourceDelegate -indexFrame -isIndexHidden -sectionBorderColor -setCountString: -setCurrentTouch:`,
	"UILabel": `+defaultFont -autotrackTextToFit -currentTextColor -drawsUnderline -lineSpacing -marqueeEnabled -marqueeRunning -rawSize
		-setDrawsUnderline: -setLineSpacing: -setMarqueeEnabled: -setMarqueeRunning: -setRawSize: -setShadowBlur: -shadowBlur
		-textRectForBounds: -textSize -textSizeForWidth:`,
	"UIButton": `-autosizesToFit -setAutosizesToFit:`,
	"UITextField": `-actualFont -addGhostedRange: -allowsAttachments -clearButton -clearButtonOffset -clearButtonRect -clearText -clearingBehavior
		-constrainedPoint: -draggingFinished: -draggingStarted -drawPrefixInRect: -drawSuffixInRect: -droppingFinished -droppingStarted
		-editRect -endSelectionChange -hasSelection -iconRect -isUndoEnabled -layoutManager -layoutTilesNow -paddingBottom -paddingLeft
		-paddingRight -paddingTop -searchText -selectionRange -setIcon: -setLabelOffset: -setPaddingLeft: -setPaddingRight: -setSelectionRange:
		-setShadowBlur: -setShadowColor: -setUndoEnabled: -setVisualStyle: -shadowBlur -shadowColor -startAutoscroll: -takeTraitsFrom:
		-textContainer -textInputTraits -textLabel -visualStyle -webView`,
	"UITextView": `-addGhostedRange: -allowsAttachments -draggingFinished: -draggingStarted -droppingFinished -droppingStarted -endSelectionChange
		-isEditing -lineHeight -marginTop -maxTileHeight -setLineHeight: -setMarginTop: -setMaxTileHeight: -setUsesTiledViews: -setVisualStyle:
		-startAutoscroll: -takeTraitsFrom: -topContentPadding -updateSelection -usesTiledViews -visibleRect -visibleTextRect -visualStyle
		-webView`,
	"UIColor": `+pinStripeColor +systemBlackColor +systemDarkRedColor +systemMidGrayColor +systemWhiteColor +tableShadowColor -alphaComponent -cgColor
		-isPatternColor -styleString`,
	"UIImage": `+imageAtPath: +kitImageNamed: -imageRef -initWithIOSurface: -ioSurface -patternColor`,
}

// observedInitializers are the classes that have a +initialize in both systems.
var observedInitializers = strings.Fields(`NSArchiver NSCharacterSet NSDataDetector NSDateFormatter NSFileHandle NSFileWrapper NSIndexPath NSKeyedArchiver
	NSKeyedUnarchiver NSNumber NSNumberFormatter NSOrthography NSPredicate NSRegularExpression NSSortDescriptor
	NSString NSTextCheckingResult NSUnarchiver UIColor UIDynamicAnimator UIDynamicBehavior UIImage UIManagedDocument
	UIPickerView UIScreen UIViewController UIWebView UIWindow`)

// IsObserved reports whether devices show a method of the class's own that its header leaves out. False proves nothing.
func IsObserved(class string, sel model.Selector) bool {
	if sel == model.Initialize {
		return slices.Contains(observedInitializers, class)
	}
	return sel.Side == model.InstanceSide && slices.Contains(strings.Fields(observedOverrides[class]), sel.Name) ||
		slices.Contains(strings.Fields(observedPrivate[class]), sel.String())
}

// IsObservedToInherit reports whether the method was looked up for the class, and iOS 17 showed no override.
func IsObservedToInherit(class string, sel model.Selector) bool {
	if observedOverrides[class] == "" || sel.Side != model.InstanceSide || IsObserved(class, sel) {
		return false
	}
	// Each method that any of the classes overrides was looked up for all.
	for _, methods := range observedOverrides {
		if slices.Contains(strings.Fields(methods), sel.Name) {
			return true
		}
	}
	return false
}
