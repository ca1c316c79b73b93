package ui

import (
	"reflect"
	"slices"
	"time"
)

// Stack is a device's open screens, the home screen first.
type Stack []Layer

// Layer is one open screen.
type Layer struct {
	Screen   Screen
	Kind     *Kind
	Subject  string // the screen's string field
	Page     int    // and its int
	Row      string // the key of the focused row; empty until it is first drawn
	Unasked  bool   // it opened by itself
	OpenedAt time.Time
}

func (l *Layer) become(screen Screen) {
	l.Screen, l.Kind = screen, kindsByType[reflect.TypeOf(screen)]
	l.Subject, l.Page = l.Kind.fields(screen)
}

// Top returns the screen that has the keys.
func (s Stack) Top() *Layer { return &s[len(s)-1] }

// OnBoard reports whether the board has the keys.
func (s Stack) OnBoard() bool { return s.Top().Kind.Place == AtTable }

// Depth returns the index of the lowest screen whose kind can be at a place, or -1.
func (s Stack) Depth(place Place) int {
	return slices.IndexFunc(s, func(l Layer) bool { return l.Kind.Place&place != 0 })
}

// Highest is Depth for the highest such screen.
func (s Stack) Highest(place Place) int {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i].Kind.Place&place != 0 {
			return i
		}
	}
	return -1
}

// Find returns the open screen of a type and its index, which is -1 if there is none.
func Find[S Screen](s Stack) (screen S, depth int) {
	for i := range s {
		if found, ok := s[i].Screen.(S); ok {
			return found, i
		}
	}
	return screen, -1
}

// Has reports whether a screen of a type is open.
func Has[S Screen](s Stack) bool {
	_, depth := Find[S](s)
	return depth >= 0
}

// IsTop reports whether a screen of a type has the keys.
func IsTop[S Screen](s Stack) bool {
	_, ok := s.Top().Screen.(S)
	return ok
}
