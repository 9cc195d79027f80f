package objc4_test

import _ "github.com/objcspec/objcspec/model/testheap"
