// Package fill sets every field of a value, for tests of mappings that must carry them all.
package fill

import (
	"hash/crc32"
	"iter"
	"reflect"
	"strings"
	"testing"
	"time"
)

// New returns a T whose exported fields, at any depth, have values made from their
// names. A slice gets one element.
func New[T any](t *testing.T) (value T) {
	t.Helper()
	eachLeaf(reflect.ValueOf(&value).Elem(), "", func(leaf reflect.Value, path string) {
		set(t, leaf, path[strings.LastIndex(path, ".")+1:])
	})
	return value
}

// OneByOne yields, with its path, a T for each exported field at any depth, in
// which only that field is not zero. Two fields thus cannot change places unnoticed.
func OneByOne[T any](t *testing.T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		var paths []string
		eachLeaf(reflect.ValueOf(new(T)).Elem(), "", func(_ reflect.Value, path string) { paths = append(paths, path) })
		for i, path := range paths {
			var value T
			seen := 0
			eachLeaf(reflect.ValueOf(&value).Elem(), "", func(leaf reflect.Value, _ string) {
				if seen++; seen == i+1 {
					set(t, leaf, path)
				}
			})
			if !yield(path, value) {
				return
			}
		}
	}
}

// eachLeaf allocates the pointers and slices on its way, but for a struct's pointer to its own type.
func eachLeaf(v reflect.Value, path string, visit func(leaf reflect.Value, path string)) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]():
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Type != reflect.PointerTo(v.Type()) && field.Tag.Get("protobuf_oneof") == "" {
				eachLeaf(value, path+"."+field.Name, visit)
			}
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		eachLeaf(v.Elem(), path, visit)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			eachLeaf(v.Index(i), path, visit)
		}
	default:
		visit(v, path)
	}
}

func set(t *testing.T, v reflect.Value, name string) {
	number := 1 + crc32.ChecksumIEEE([]byte(name))%250
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(int64(number), 1).UTC()))
	case kind == reflect.String:
		v.SetString(name)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt() || v.CanUint() || v.CanFloat():
		v.Set(reflect.ValueOf(number).Convert(v.Type()))
	default:
		t.Errorf("%s is a %v, which cannot be filled", name, kind)
	}
}
