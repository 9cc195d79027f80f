package arm64_test

import _ "github.com/objcspec/objcspec/model/testheap"
