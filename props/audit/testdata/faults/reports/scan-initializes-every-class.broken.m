#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@protocol SettingsSource <NSObject>
@end

static NSString *editorKey;

@interface PhotoEditor : NSObject
@end
@implementation PhotoEditor
+ (void)initialize {
    if (self == [PhotoEditor class] && !editorKey) {
        [NSException raise:NSInternalInconsistencyException format:@"set the editor's key first"];
    }
}
@end

@interface Settings : NSObject
@end
@implementation Settings
+ (NSArray *)sources {
    NSMutableArray *found = [NSMutableArray array];
    unsigned int count = 0;
    Class *classes = objc_copyClassList(&count);
    for (unsigned int i = 0; i < count; i++) {
        if (class_getSuperclass(classes[i]) && [classes[i] conformsToProtocol:@protocol(SettingsSource)]) {
            [found addObject:classes[i]];
        }
    }
    free(classes);
    return found;
}
@end

int main(int argc, char *argv[]) {
    @autoreleasepool {
        NSLog(@"%@", [Settings sources]);
        editorKey = @"key";
        [PhotoEditor new];
    }
}
