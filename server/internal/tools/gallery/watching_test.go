package main

import (
	"testing"

	"google.golang.org/protobuf/proto"
)

func TestASpectatorsFullestViewsFitAFrame(t *testing.T) {
	g := newGallery()
	g.addWatching()
	for _, view := range g.views {
		if size := proto.Size(view); size >= 2000 {
			t.Errorf("%d bytes: {%v}", size, view)
		} else {
			t.Logf("%d bytes", size)
		}
	}
}
