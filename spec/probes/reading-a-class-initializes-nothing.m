#import "classes.h"

@protocol ProbeReadable
@end

@interface ProbeRead : ProbeBase <ProbeReadable>
@property (nonatomic) long second;
@end
@implementation ProbeRead
+ (void)initialize { step(1); }
@end

void objcspec_probe(long size) {
    begin();
    Class cls = objc_getClass("ProbeRead");
    expect(cls && objc_lookUpClass("ProbeRead") == cls && objc_getMetaClass("ProbeRead") == object_getClass(cls), "a class is found by its name");
    expect(timesListed(cls) == 1 && timesListed(object_getClass(cls)) == 0, "the class list has each class once, and no metaclass");
    expect(took(0), "lookups by name and the class list initialize nothing");
    unsigned ivars = 0, properties = 0, protocols = 0, methods = 0;
    free(class_copyIvarList(cls, &ivars));
    free(class_copyPropertyList(cls, &properties));
    free(class_copyProtocolList(cls, &protocols));
    free(class_copyMethodList(cls, &methods));
    expect(ivars == 1 && properties == 1 && protocols == 1 && methods == 2, "a class's lists have its own members, and none that it inherits");
    expect(class_getInstanceVariable(cls, "first") && class_getProperty(cls, "second"), "an instance variable and a property are found by name");
    expect(class_respondsToSelector(cls, @selector(answer)), "a class responds to what it inherits");
    objc_registerClassPair(objc_allocateClassPair(cls, "ProbeMade", 0));
    expect(took(0), "reading a class, and making a subclass of it, initialize nothing");
    expect(!class_respondsToSelector(cls, @selector(probe_absent)) && took(1), "a lookup that fails initializes the class");
    end();
}
