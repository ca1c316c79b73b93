// Package ui is what screens are made of: a screen and its page, the stack of
// open screens, and the effects and feeds by which a screen reaches the rest of
// the server. Like everything under it, it is pure.
package ui

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// Screen is a small struct that says what it shows. Its fields are all its state
// and go in the client's bookmark, so never trust them. It may have one string,
// of at most 32 characters of ASCII, and one int.
type Screen interface {
	// Page is called afresh for each key and each view.
	Page(*Context) Page
}

// What a screen can be besides.
type (
	// KeyTaker has its own use for some keys. One that it does not take works the rows.
	KeyTaker interface {
		Key(*Context, Key) (effect Effect, taken bool)
	}
	// PointTaker has its own use for every click or tap.
	PointTaker interface {
		Point(c *Context, point *pb.Point, seen stage.Revision) Effect
	}
	// Follower opens or closes screens by itself. Follow is called whenever the
	// game or the player has changed, even while other screens cover it.
	Follower interface{ Follow(*Context) }
	// Fed needs something from the server for as long as it is open. It may return nil.
	Fed interface{ Feed(*Context) Feed }
	// MultiplyFed needs several things, and appends them.
	MultiplyFed interface {
		AppendFeeds(*Context, []Feed) []Feed
	}
)

// Key is a key that has fired.
type Key struct {
	Button pb.Button
	Repeat bool
	Seen   stage.Revision // of the board that was showing
}

// IsArrow reports whether the key is one of the four arrows.
func (k Key) IsArrow() bool {
	return k.Button >= pb.Button_BUTTON_UP && k.Button <= pb.Button_BUTTON_RIGHT
}

// Place is a set of places where a screen can be.
type Place uint8

// The places.
const (
	InMenus    Place = 1 << iota // with no game showing
	UnderBoard                   // it stays open under a game that it brings on
	AtTable                      // it is the board
	OverMatch
	OverReview
	// Private is added to InMenus for a screen that only the device's own remote may open,
	// see or work, along with any over it. A paired phone can only close it.
	Private
	// UnderWatched is added to InMenus for a screen that stays open under a game which the viewer only watches.
	UnderWatched
)

// Kind is a type of screen.
type Kind struct {
	Name  string // clients see it, so a released one stays
	Place Place
	About string // for the manual

	typ           reflect.Type
	subject, page []int // where its fields are; nil for one that it lacks
}

var (
	kindsByName = map[string]*Kind{}
	kindsByType = map[reflect.Type]*Kind{}
)

// Register makes a type of screen known. Call it from an init function.
func Register[S Screen](name string, place Place, about string) {
	kind := &Kind{Name: name, Place: place, About: about, typ: reflect.TypeFor[S]()}
	for _, field := range reflect.VisibleFields(kind.typ) {
		switch {
		case field.IsExported() && field.Type.Kind() == reflect.String && kind.subject == nil:
			kind.subject = field.Index
		case field.IsExported() && field.Type.Kind() == reflect.Int && kind.page == nil:
			kind.page = field.Index
		default:
			panic(fmt.Sprintf("a bookmark cannot hold the field %s of the screen %s", field.Name, name))
		}
	}
	if kindsByName[name] != nil {
		panic("two screens are named " + name)
	}
	kindsByName[name], kindsByType[kind.typ] = kind, kind
}

// KindNamed returns the kind with a name, or nil.
func KindNamed(name string) *Kind { return kindsByName[name] }

// Kinds returns every kind, in the order of their names.
func Kinds() []*Kind {
	return slices.SortedFunc(maps.Values(kindsByName), func(a, b *Kind) int { return cmp.Compare(a.Name, b.Name) })
}

// New returns the screen of this kind with a bookmark's fields.
func (k *Kind) New(subject string, page int) Screen {
	value := reflect.New(k.typ).Elem()
	if k.subject != nil {
		value.FieldByIndex(k.subject).SetString(subject)
	}
	if k.page != nil {
		value.FieldByIndex(k.page).SetInt(int64(page))
	}
	return value.Interface().(Screen)
}

// fields is the reverse of New.
func (k *Kind) fields(screen Screen) (subject string, page int) {
	value := reflect.ValueOf(screen)
	if k.subject != nil {
		subject = value.FieldByIndex(k.subject).String()
	}
	if k.page != nil {
		page = int(value.FieldByIndex(k.page).Int())
	}
	return subject, page
}
