package main

import (
	"fmt"
	"go/constant"
	"go/types"
	"strings"
)

// describer gives a line to each thing that another module can rely on, so that a compatible change
// only adds lines. What callers cannot rely on, such as the names of parameters, is left out.
type describer struct {
	pkg   *types.Package
	lines []string
}

func describe(pkg *types.Package) []string {
	d := describer{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			d.object(object)
		}
	}
	return d.lines
}

func (d *describer) add(name string, words ...string) {
	d.lines = append(d.lines, d.pkg.Name()+"."+name+" "+strings.Join(words, " "))
}

func (d *describer) object(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		d.add(object.Name(), "const", d.spell(object.Type()), "=", spellValue(object.Val()))
	case *types.Var:
		d.add(object.Name(), "var", d.spell(object.Type()))
	case *types.Func:
		d.add(object.Name(), d.spell(object.Type()))
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok {
			d.definition(named)
		} else {
			d.add(object.Name(), "type =", d.spell(types.Unalias(object.Type())))
		}
	}
}

func (d *describer) definition(named *types.Named) {
	name, kind := named.Obj().Name(), "type"+d.spellTypeParams(named.TypeParams())
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		d.add(name, kind, "struct")
		if types.Comparable(named) {
			d.add(name, "is comparable")
		}
		d.fields(name, underlying)
	case *types.Interface:
		d.add(name, kind, spellInterface(underlying))
	default:
		d.add(name, kind, d.spell(underlying))
	}
	d.methods(name, named)
}

func (d *describer) fields(owner string, structure *types.Struct) {
	for field := range structure.Fields() {
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Exported() && field.Embedded():
			d.add(owner+"."+field.Name(), "embedded", d.spell(field.Type()))
		case field.Exported():
			d.add(owner+"."+field.Name(), "field", d.spell(field.Type()))
		case field.Embedded() && isStruct:
			d.fields(owner, inner)
		}
	}
}

func (d *describer) methods(owner string, named *types.Named) {
	ofValue := types.NewMethodSet(named)
	all := ofValue
	if !types.IsInterface(named) {
		all = types.NewMethodSet(types.NewPointer(named))
	}
	for method := range all.Methods() {
		if name := method.Obj().Name(); method.Obj().Exported() {
			kind := "method"
			if ofValue.Lookup(nil, name) == nil {
				kind = "pointer method"
			}
			d.add(owner+"."+name, kind+strings.TrimPrefix(d.spell(method.Type()), "func"))
		}
	}
}

// spellInterface names the methods of an interface that others can implement, for which a new
// method is a break.
func spellInterface(iface *types.Interface) string {
	var names []string
	for method := range iface.Methods() {
		if !method.Exported() {
			return "sealed interface"
		}
		names = append(names, method.Name())
	}
	return "interface{" + strings.Join(names, ", ") + "}"
}

func spellValue(value constant.Value) string {
	if value.Kind() == constant.Float {
		nearest, _ := constant.Float64Val(value)
		return fmt.Sprint(nearest)
	}
	return value.ExactString()
}

func (d *describer) spellTypeParams(params *types.TypeParamList) string {
	if params.Len() == 0 {
		return ""
	}
	var spelled []string
	for param := range params.TypeParams() {
		spelled = append(spelled, d.spell(param)+" "+d.spell(param.Constraint()))
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

// spell writes a type as its own package would, with no names for parameters or results.
func (d *describer) spell(t types.Type) string {
	prefix := "func"
	if signature, ok := t.(*types.Signature); ok {
		prefix += d.spellTypeParams(signature.TypeParams())
	}
	spelled := types.TypeString(anonymous(t), func(pkg *types.Package) string {
		if pkg == d.pkg {
			return ""
		}
		return pkg.Name()
	})
	return strings.Replace(spelled, "func", prefix, 1)
}

func anonymous(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	unname := func(tuple *types.Tuple) *types.Tuple {
		var unnamed []*types.Var
		for v := range tuple.Variables() {
			unnamed = append(unnamed, types.NewParam(v.Pos(), v.Pkg(), "", anonymous(v.Type())))
		}
		return types.NewTuple(unnamed...)
	}
	return types.NewSignatureType(nil, nil, nil, unname(signature.Params()), unname(signature.Results()), signature.Variadic())
}
