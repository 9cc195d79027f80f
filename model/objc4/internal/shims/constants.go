package shims

import (
	"math"
	"strings"

	"github.com/objcspec/objcspec/model/internal/system"
)

// constants are those of Apple's headers that the stand-ins are given.
var constants = map[string]value{
	"DISPATCH_TIME_NOW": timeNow, "DISPATCH_TIME_FOREVER": timeForever,
	"DISPATCH_QUEUE_SERIAL": number(0), "DISPATCH_QUEUE_SERIAL_WITH_AUTORELEASE_POOL": number(0), "DISPATCH_CURRENT_QUEUE_LABEL": number(0),
	"DISPATCH_QUEUE_CONCURRENT": concurrentAttribute, "DISPATCH_QUEUE_CONCURRENT_WITH_AUTORELEASE_POOL": concurrentAttribute,
	"NSEC_PER_SEC": number(1e9), "NSEC_PER_MSEC": number(1e6), "NSEC_PER_USEC": number(1e3), "USEC_PER_SEC": number(1e6),

	"PTHREAD_MUTEX_INITIALIZER": plainMutex, "PTHREAD_RECURSIVE_MUTEX_INITIALIZER": recursiveMutex, "PTHREAD_MUTEX_RECURSIVE": recursiveMutexType,
	"RTLD_LAZY": number(1), "RTLD_NOW": number(2), "RTLD_LOCAL": number(4), "RTLD_GLOBAL": number(8), "RTLD_NOLOAD": noLoad,

	"NSKeyValueObservingOptionNew": withNew, "NSKeyValueObservingOptionOld": withOld,
	"NSKeyValueObservingOptionInitial": atOnce, "NSKeyValueObservingOptionPrior": beforehand,
	"NSKeyValueChangeKindKey": text("kind"), "NSKeyValueChangeNewKey": text("new"), "NSKeyValueChangeOldKey": text("old"),
	"NSKeyValueChangeNotificationIsPriorKey": text("notificationIsPrior"), "NSKeyValueChangeSetting": number(1),

	"NSPointerFunctionsStrongMemory": number(0), "NSMapTableStrongMemory": number(0), "NSHashTableStrongMemory": number(0),
	"NSPointerFunctionsWeakMemory": weakMemory, "NSMapTableWeakMemory": weakMemory, "NSHashTableWeakMemory": weakMemory,
	"NSPointerFunctionsObjectPointerPersonality": byAddress, "NSMapTableObjectPointerPersonality": byAddress, "NSHashTableObjectPointerPersonality": byAddress,

	"DISPATCH_QUEUE_PRIORITY_HIGH": number(2), "DISPATCH_QUEUE_PRIORITY_DEFAULT": number(0), "DISPATCH_QUEUE_PRIORITY_LOW": number(-2),
	"DISPATCH_QUEUE_PRIORITY_BACKGROUND": number(math.MinInt16), "QOS_CLASS_USER_INTERACTIVE": number(0x21), "QOS_CLASS_USER_INITIATED": number(0x19),
	"QOS_CLASS_DEFAULT": number(0x15), "QOS_CLASS_UTILITY": number(0x11), "QOS_CLASS_BACKGROUND": number(0x09), "QOS_CLASS_UNSPECIFIED": number(0),
	"OS_UNFAIR_LOCK_INIT": number(0), "OS_SPINLOCK_INIT": number(0), "PTHREAD_ONCE_INIT": number(0),

	"NSCaseInsensitiveSearch": anyCase, "NSLiteralSearch": literally, "NSBackwardsSearch": backwards,
	"NSNotFound": notFound, "NSASCIIStringEncoding": number(1), "NSUTF8StringEncoding": number(4),
}

const notFound = number(math.MaxInt64)

// Variable takes the name of one of Apple's notifications or exceptions for its value, as most are.
func (*process) Variable(name string) value {
	if system.HasPrefix(name) && (strings.HasSuffix(name, "Notification") || strings.HasSuffix(name, "Exception")) {
		return text(name)
	}
	return constants[name]
}
