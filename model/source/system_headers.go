package source

import (
	"path"
	"slices"
	"strings"
)

// isSystemHeader reports whether the iOS SDK has a header. It goes by the folder, and for one in no folder by the name.
func isSystemHeader(name string) bool {
	if folder, _, inFolder := strings.Cut(name, "/"); inFolder {
		_, found := slices.BinarySearch(systemFolders, folder)
		return found
	}
	// Those of C++ have no extension.
	return path.Ext(name) == "" || path.Ext(name) == ".h" && plainSystemHeaders[strings.TrimSuffix(name, ".h")]
}

var systemFolders = slices.Sorted(strings.FieldsSeq(`arm arpa bsm dispatch libkern libxml mach mach-o machine malloc net netinet netinet6 objc os pthread simd sys unicode uuid xpc
	ARKit AVFAudio AVFoundation AVKit AVRouting Accelerate Accessibility AccessorySetupKit Accounts AdServices AdSupport AddressBook AddressBookUI
	AppClip AppTrackingTransparency AssetsLibrary AudioToolbox AudioUnit AuthenticationServices AutomaticAssessmentConfiguration BackgroundAssets
	BackgroundTasks BrowserEngineKit BusinessChat CFNetwork CallKit CarPlay ClassKit ClockKit CloudKit ColorSync CommonCrypto Contacts ContactsUI
	CoreAudio CoreAudioKit CoreAudioTypes CoreBluetooth CoreData CoreFoundation CoreGraphics CoreHaptics CoreImage CoreLocation CoreLocationUI CoreMIDI
	CoreML CoreMedia CoreMotion CoreNFC CoreServices CoreSpotlight CoreTelephony CoreText CoreVideo CryptoTokenKit DataDetection DeviceCheck EventKit
	EventKitUI ExposureNotification ExtensionKit ExternalAccessory FileProvider FileProviderUI Foundation GLKit GSS GameController GameKit GameplayKit
	HealthKit HealthKitUI HomeKit IOSurface IdentityLookup IdentityLookupUI ImageCaptureCore ImageIO Intents IntentsUI JavaScriptCore LinkPresentation
	LocalAuthentication MapKit Matter MediaAccessibility MediaPlayer MediaToolbox MessageUI Messages Metal MetalKit MetalPerformanceShaders MetricKit
	MobileCoreServices ModelIO MultipeerConnectivity NaturalLanguage NearbyInteraction Network NetworkExtension NotificationCenter OSLog OpenAL OpenGLES
	PDFKit PHASE PassKit PencilKit Photos PhotosUI PushKit PushToTalk QuartzCore QuickLook QuickLookThumbnailing ReplayKit SafariServices SceneKit
	ScreenTime Security SensorKit SharedWithYou ShazamKit Social SoundAnalysis Speech SpriteKit StoreKit Symbols SystemConfiguration Twitter UIKit
	UniformTypeIdentifiers UserNotifications UserNotificationsUI VideoSubscriberAccount VideoToolbox Vision VisionKit WatchConnectivity WebKit WidgetKit iAd`))

var plainSystemHeaders = setOf(`AssertMacros Availability AvailabilityMacros AvailabilityVersions Block ConditionalMacros MacTypes TargetConditionals
	alloca arm_neon asl assert bzlib complex compression copyfile crt_externs ctype cxxabi dirent dlfcn dns_sd err errno execinfo fcntl fenv float fnmatch
	fts getopt glob grp iconv ifaddrs inttypes iso646 langinfo libgen libunwind limits locale math memory netdb notify paths poll pthread ptrauth pwd regex
	resolv sched search semaphore setjmp signal spawn sqlite3 stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string strings
	sysexits syslog termios tgmath time ucontext unistd unwind utime wchar wctype xlocale zconf zlib`)
