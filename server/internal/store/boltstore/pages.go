package boltstore

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"os"
	"slices"
)

// The layout of version 2 of bbolt's file, whose numbers are in the machine's own order.
const (
	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10

	pageHeaderSize   = 16
	elementSize      = 16
	bucketHeaderSize = 16
	pageIDSize       = 8
)

var native = binary.NativeEndian

// fileHeader is what each of the first two pages holds. Commits write them in turn.
type fileHeader struct {
	_                                  [16]byte
	Root, _, Freelist, Pages, Sequence uint64
	Checksum                           uint64
}

// A page is its header and all that follows, with any overflow.
type page []byte

func (p page) id() uint64       { return native.Uint64(p) }
func (p page) kind() uint16     { return native.Uint16(p[8:]) }
func (p page) count() uint64    { return uint64(native.Uint16(p[10:])) }
func (p page) overflow() uint64 { return uint64(native.Uint32(p[12:])) }

// An element is a branch's key and child, or a leaf's key and value.
type element struct {
	key, value []byte
	child      uint64
	isBucket   bool
}

// elements returns a page's elements. It fails unless they lie inside the page, in order, and before limit if there is one.
func (p page) elements(limit []byte) (_ []element, ok bool) {
	if len(p) < pageHeaderSize || p.kind() != branchPage && p.kind() != leafPage || pageHeaderSize+p.count()*elementSize > uint64(len(p)) {
		return nil, false
	}
	elements := make([]element, p.count())
	var previous []byte
	for i := range elements {
		e, from := &elements[i], p[pageHeaderSize+i*elementSize:]
		field := func(n int) uint64 { return uint64(native.Uint32(from[4*n:])) }
		start, keySize, valueSize := field(1), field(2), field(3)
		if p.kind() == branchPage {
			start, keySize, valueSize, e.child = field(0), field(1), 0, native.Uint64(from[8:])
		} else {
			e.isBucket = field(0)&1 != 0
		}
		if start+keySize+valueSize > uint64(len(from)) {
			return nil, false
		}
		e.key, e.value = from[start:][:keySize], from[start+keySize:][:valueSize]
		if bytes.Compare(previous, e.key) >= 0 || limit != nil && bytes.Compare(e.key, limit) >= 0 {
			return nil, false
		}
		previous = e.key
	}
	return elements, true
}

// A survey accounts for each page of a file exactly once.
type survey struct {
	file     *os.File
	pageSize uint64
	seen     []bool
}

// checkPages proves that bbolt can follow every offset in a file. Its own Check
// cannot: it trusts them, and faults or runs out of memory on a goroutine of its own.
func checkPages(file *os.File, pageSize int) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	s := survey{file: file, pageSize: uint64(pageSize)}
	header, err := s.latestHeader()
	if err != nil {
		return err
	}
	if header.Pages > uint64(info.Size())/s.pageSize {
		return fmt.Errorf("it is cut short, to %d of %d bytes", info.Size(), header.Pages*s.pageSize)
	}
	s.seen = make([]bool, header.Pages)
	s.claim(0, 2)
	if err := s.freelist(header.Freelist); err != nil {
		return err
	}
	if err := s.tree(header.Root, nil, nil); err != nil {
		return err
	}
	if lost := slices.Index(s.seen, false); lost >= 0 {
		return fmt.Errorf("nothing leads to page %d", lost)
	}
	return nil
}

func garbled(id uint64) error { return fmt.Errorf("page %d is garbled", id) }

// latestHeader fails unless both headers are sound. bbolt would fall back on the older, and silently lose the last commit.
func (s *survey) latestHeader() (latest fileHeader, _ error) {
	for id := range uint64(2) {
		var header fileHeader
		p := make(page, pageHeaderSize+binary.Size(header))
		if _, err := s.file.ReadAt(p, int64(id*s.pageSize)); err != nil {
			return latest, err
		}
		raw, sum := p[pageHeaderSize:], fnv.New64a()
		sum.Write(raw[:len(raw)-sum.Size()])
		if _, err := binary.Decode(raw, native, &header); err != nil || p.id() != id || header.Checksum != sum.Sum64() {
			return latest, garbled(id)
		}
		if header.Sequence >= latest.Sequence {
			latest = header
		}
	}
	return latest, nil
}

// claim marks pages as used. It fails for pages that are outside the file or have another use.
func (s *survey) claim(first, count uint64) bool {
	for i := range count {
		if first+i >= uint64(len(s.seen)) || s.seen[first+i] {
			return false
		}
		s.seen[first+i] = true
	}
	return true
}

func (s *survey) read(id uint64) (page, error) {
	if !s.claim(id, 1) {
		return nil, fmt.Errorf("a link to page %d is wrong", id)
	}
	p := make(page, s.pageSize)
	if _, err := s.file.ReadAt(p, int64(id*s.pageSize)); err != nil {
		return nil, err
	}
	if p.id() != id || !s.claim(id+1, p.overflow()) {
		return nil, garbled(id)
	}
	p = append(p, make(page, p.overflow()*s.pageSize)...)
	_, err := s.file.ReadAt(p[s.pageSize:], int64((id+1)*s.pageSize))
	return p, err
}

func (s *survey) freelist(id uint64) error {
	p, err := s.read(id)
	if err != nil {
		return err
	}
	count, free := p.count(), p[pageHeaderSize:]
	if count == math.MaxUint16 { // a longer list starts with its length
		count, free = native.Uint64(free), free[pageIDSize:]
	}
	if p.kind() != freelistPage || count > uint64(len(free)/pageIDSize) {
		return garbled(id)
	}
	for i := range count {
		if !s.claim(native.Uint64(free[i*pageIDSize:]), 1) {
			return garbled(id)
		}
	}
	return nil
}

// tree checks a page and all below it. Under a branch, its keys run from first to before limit.
func (s *survey) tree(id uint64, first, limit []byte) error {
	p, err := s.read(id)
	if err != nil {
		return err
	}
	elements, ok := p.elements(limit)
	if !ok || len(elements) == 0 && p.kind() == branchPage || first != nil && len(elements) > 0 && !bytes.Equal(elements[0].key, first) {
		return garbled(id)
	}
	for i, e := range elements {
		switch {
		case p.kind() == branchPage && i+1 < len(elements):
			err = s.tree(e.child, e.key, elements[i+1].key)
		case p.kind() == branchPage:
			err = s.tree(e.child, e.key, limit)
		case e.isBucket:
			err = s.bucket(id, e.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bucket checks a bucket that is a value in a page. Its header names its root or, if it is small, is followed by its one leaf.
func (s *survey) bucket(in uint64, value []byte) error {
	if len(value) < bucketHeaderSize {
		return garbled(in)
	}
	if root := native.Uint64(value); root != 0 {
		return s.tree(root, nil, nil)
	}
	inline := page(value[bucketHeaderSize:])
	elements, ok := inline.elements(nil)
	if !ok || inline.kind() != leafPage || slices.ContainsFunc(elements, func(e element) bool { return e.isBucket }) {
		return garbled(in)
	}
	return nil
}
