#import "classes.h"

@protocol ProbeWide
@end
@protocol ProbeNarrow <ProbeWide>
@end
@protocol ProbeAdded
@end
@protocol ProbeExtra
@end

@interface ProbeAdopter : ProbeBase <ProbeNarrow>
@end
@implementation ProbeAdopter
@end
@interface ProbeAdopter (Extra) <ProbeExtra>
@end
@implementation ProbeAdopter (Extra)
@end
@interface ProbeHeir : ProbeAdopter
@end
@implementation ProbeHeir
@end

void objcspec_probe(long size) {
    begin();
    Class adopter = objc_getClass("ProbeAdopter"), heir = objc_getClass("ProbeHeir");
    expect(class_conformsToProtocol(adopter, @protocol(ProbeNarrow)), "a class conforms to what it adopts");
    expect(class_conformsToProtocol(adopter, @protocol(ProbeExtra)), "and to what its category adopts");
    expect(class_conformsToProtocol(adopter, @protocol(ProbeWide)), "and to what those protocols inherit");
    expect(!class_conformsToProtocol(adopter, @protocol(ProbeAdded)), "and to nothing else");
    expect(!class_conformsToProtocol(heir, @protocol(ProbeNarrow)), "class_conformsToProtocol does not ask the superclass");
    expect([heir conformsToProtocol:@protocol(ProbeWide)] && ![heir conformsToProtocol:@protocol(ProbeAdded)], "+conformsToProtocol: does");
    expect(protocol_conformsToProtocol(@protocol(ProbeNarrow), @protocol(ProbeWide)) && !protocol_conformsToProtocol(@protocol(ProbeWide), @protocol(ProbeNarrow)),
           "a protocol conforms to those that it inherits");
    expect(class_addProtocol(adopter, @protocol(ProbeAdded)) && class_conformsToProtocol(adopter, @protocol(ProbeAdded)), "class_addProtocol adds one");
    expect(!class_addProtocol(adopter, @protocol(ProbeWide)), "class_addProtocol refuses one to which the class conforms");
    expect(objc_getProtocol("ProbeNarrow") == @protocol(ProbeNarrow) && !objc_getProtocol("ProbeAbsent"), "a protocol is found by its name");
    end();
}
