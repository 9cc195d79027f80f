#import "classes.h"

@interface ProbeOwner : ProbeBase
@property (nonatomic) long second;
@property (class, nonatomic, readonly) long shared;
@end
@implementation ProbeOwner
+ (long)shared { return 0; }
@end
@interface ProbeOwner (Extra)
@property (nonatomic, readonly) long third;
@end
@implementation ProbeOwner (Extra)
- (long)third { return 0; }
@end
@interface ProbeHeir : ProbeOwner
@end
@implementation ProbeHeir
@end

static BOOL hasAttributes(Class cls, const char *name, const char *attributes) {
    objc_property_t property = class_getProperty(cls, name);
    return property && strcmp(property_getAttributes(property), attributes) == 0;
}

void objcspec_probe(long size) {
    begin();
    Class owner = objc_getClass("ProbeOwner"), heir = objc_getClass("ProbeHeir");
    expect(hasAttributes(heir, "second", "Tq,N,V_second") && hasAttributes(heir, "third", "Tq,R,N"), "a class has its superclass's properties, and those of categories");
    expect(!class_getProperty(heir, "shared") && class_getProperty(object_getClass(heir), "shared"), "a class property is the metaclass's");
    expect(!class_getProperty(base(), "second"), "a superclass gains none");
    objc_property_attribute_t attributes[] = {{"T", "i"}};
    expect(!class_addProperty(heir, "second", attributes, 1), "class_addProperty refuses a name that the class inherits");
    expect(class_addProperty(heir, "fourth", attributes, 1) && hasAttributes(heir, "fourth", "Ti"), "it adds a new one");
    class_replaceProperty(heir, "second", attributes, 1);
    expect(hasAttributes(owner, "second", "Ti"), "class_replaceProperty changes even a superclass's property");
    end();
}
