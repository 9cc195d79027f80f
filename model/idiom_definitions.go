package model

// Each idiom is defined here and nowhere else, as the C function that its
// authors write. The interpreter runs these functions, and the printer prints them.

// Definition is the function that a [Swizzle] calls. It takes the class (or for
// a class method the metaclass), the selector and the hook's selector. An idiom
// that does not exchange also takes the address of the hook's [SavedOriginal].
func (i Idiom) Definition() *Function { return &idiomDefinitions[i] }

// OriginalDefinition is the function that an [Original] calls, with the address
// of the hook's [SavedOriginal], self and _cmd.
func OriginalDefinition() *Function { return &originalDefinition }

// SavedOriginal is the static that a file has for each hook, whatever its sign.
// It is a struct with the fields imp, cls and sel.
func SavedOriginal(hook string) Variable {
	return Variable{Name: "saved_" + hook, Type: OriginalType, Static: true}
}

const (
	clsVar, selVar, withVar, savedVar Var = "cls", "sel", "with", "saved"
	methodVar, hookVar, impVar        Var = "method", "hook", "imp"
)

var idiomDefinitions = []Function{
	Exchange: defineIdiom(Exchange, "swizzle_exchange",
		exchange(methodVar, hookVar)),

	AddExchange: defineIdiom(AddExchange, "swizzle_add_exchange", If{
		Cond: CallOf("class_addMethod", clsVar, selVar, impOf(hookVar), typesOf(hookVar)),
		Then: []Stmt{Do{CallOf("class_replaceMethod", clsVar, withVar, impOf(methodVar), typesOf(methodVar))}},
		Else: []Stmt{exchange(methodVar, hookVar)},
	}),

	CopyExchange: defineIdiom(CopyExchange, "swizzle_copy_exchange",
		returnUnless(methodVar),
		Do{CallOf("class_addMethod", clsVar, selVar, CallOf("class_getMethodImplementation", clsVar, selVar), typesOf(methodVar))},
		Do{CallOf("class_addMethod", clsVar, withVar, CallOf("class_getMethodImplementation", clsVar, withVar), typesOf(hookVar))},
		exchange(lookUp(clsVar, selVar), lookUp(clsVar, withVar))),

	Set: defineIdiom(Set, "swizzle_set",
		returnUnless(methodVar),
		save("imp", CallOf("method_setImplementation", methodVar, impOf(hookVar))),
		save("cls", Nil{})),

	Replace: defineIdiom(Replace, "swizzle_replace",
		save("imp", impOf(methodVar)),
		save("cls", Nil{}),
		Do{CallOf("class_replaceMethod", clsVar, selVar, impOf(hookVar), typesOf(hookVar))}),

	Dynamic: defineIdiom(Dynamic, "swizzle_dynamic",
		save("imp", CallOf("class_replaceMethod", clsVar, selVar, impOf(hookVar), typesOf(hookVar))),
		save("cls", clsVar),
		save("sel", selVar)),
}

var originalDefinition = Function{
	Name: "call_original", Static: true, Result: VoidType,
	Params: []Param{{Name: string(savedVar), Type: PointerType}, {Name: string(SelfVar), Type: ObjectType}, {Name: string(CmdVar), Type: SelectorType}},
	Body: []Stmt{
		Declare{Name: string(impVar), Type: ImpType, Value: Member{Of: savedVar, Name: "imp"}},
		If{
			Cond: Binary{Op: And, Left: Not{impVar}, Right: Member{Of: savedVar, Name: "cls"}},
			Then: []Stmt{Do{Assign{To: impVar, Value: impOf(lookUp(CallOf("class_getSuperclass", Member{Of: savedVar, Name: "cls"}), Member{Of: savedVar, Name: "sel"}))}}},
		},
		If{Cond: impVar, Then: []Stmt{Do{FunctionCall{Function: impVar, Args: []Expr{SelfVar, CmdVar}}}}},
	},
}

// defineIdiom adds the lines with which every idiom begins.
func defineIdiom(idiom Idiom, name string, rest ...Stmt) Function {
	params := []Param{{Name: string(clsVar), Type: ClassType}, {Name: string(selVar), Type: SelectorType}, {Name: string(withVar), Type: SelectorType}}
	if !idiom.Exchanges() {
		params = append(params, Param{Name: string(savedVar), Type: PointerType})
	}
	return Function{Name: name, Static: true, Params: params, Result: VoidType, Body: append([]Stmt{
		Declare{Name: string(methodVar), Type: MethodType, Value: lookUp(clsVar, selVar)},
		Declare{Name: string(hookVar), Type: MethodType, Value: lookUp(clsVar, withVar)},
		returnUnless(hookVar),
	}, rest...)}
}

func lookUp(class, sel Expr) Expr { return CallOf("class_getInstanceMethod", class, sel) }
func impOf(method Expr) Expr      { return CallOf("method_getImplementation", method) }
func typesOf(method Expr) Expr    { return CallOf("method_getTypeEncoding", method) }
func exchange(a, b Expr) Stmt     { return Do{CallOf("method_exchangeImplementations", a, b)} }
func save(field string, e Expr) Stmt {
	return Do{Assign{To: Member{Of: savedVar, Name: field}, Value: e}}
}
func returnUnless(cond Expr) Stmt { return If{Cond: Not{cond}, Then: []Stmt{ReturnStmt{}}} }
