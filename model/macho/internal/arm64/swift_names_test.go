package arm64

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var swiftNames = map[string]string{
	"_$s4Shop4CartC4openyyF":                                           "Cart_open",
	"_$s4Shop4CartC4openyyFyycfU_":                                     "Cart_open_closure",
	"_$s4Shop4CartC4ItemV5priceSivg":                                   "Cart_Item_price_getter",
	"_$s4Shop4CartC5ownerACSS_tcfc":                                    "Cart_init",
	"_$s4Shop4CartCMa":                                                 "Cart_metadata",
	"_$s4Shop7installyyF":                                              "install",
	"_$s7ShopKit0A4CartC05emptyC0yyF":                                  "ShopCart_emptyCart",
	"_$sSo6UIViewC4ShopE13swizzleLayoutyyFZ":                           "UIView_swizzleLayout",
	"_$s4Shop8SwizzlerPAAE7installyyKF":                                "Swizzler_install",
	"_$s4Shop4CartC5reset33_0123456789ABCDEF0123456789ABCDEFLLyyF":     "Cart_reset",
	"_$s4Shop6Hidden33_0123456789ABCDEF0123456789ABCDEFLLC5resetyyFTo": "Hidden_reset_thunk",
	"_$sIeg_IeyB_TR":                                                   "",
}

func TestSwiftNamesAreReadable(t *testing.T) {
	for symbol, want := range swiftNames {
		assert.Equal(t, want, swiftName(symbol), symbol)
	}
}

func FuzzSwiftName(f *testing.F) {
	for symbol := range swiftNames {
		f.Add(symbol[len("_$s"):])
	}
	f.Fuzz(func(t *testing.T, rest string) {
		// Each letter stands for one word at most, and a few roles may follow.
		assert.LessOrEqual(t, len(swiftName("_$s"+rest)), len(rest)*len(rest)+64)
	})
}
