package rest

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// Paging is embedded in the input of every list. Huma reads only exported fields.
type Paging struct {
	Cursor string `query:"cursor" maxLength:"400" doc:"The next of the page before. Leave it out for the first page."`
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"50" doc:"The most items to return."`
}

// More is embedded in the body of every list.
type More struct {
	Next string `json:"next,omitempty" doc:"The cursor of the next page. The last page has none."`
}

var errCursor = huma.Error422UnprocessableEntity("The cursor is not one that this list gave.")

// moreAfter returns the cursor of what follows a place in a list. It names the last item
// given, not a count, so items that come or go meanwhile make no other repeat or go missing.
func moreAfter(list, place string) More {
	return More{Next: base64.RawURLEncoding.EncodeToString([]byte(list + ":" + place))}
}

// place returns what moreAfter was given for the same list, or "" for the first page.
func (p Paging) place(list string) (string, error) {
	if p.Cursor == "" {
		return "", nil
	}
	cursor, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	place, found := strings.CutPrefix(string(cursor), list+":")
	if err != nil || !found || place == "" {
		return "", errCursor
	}
	return place, nil
}

// pageOf cuts a page, which is never nil, from a list that is all in memory. Each item
// has a place of its own, and the greatest comes first.
func pageOf[T any](list string, items []T, p Paging, placeOf func(T) string) ([]T, More, error) {
	after, err := p.place(list)
	if err != nil {
		return nil, More{}, err
	}
	type placed struct {
		item  T
		place string
	}
	var rest []placed
	for _, item := range items {
		if place := placeOf(item); after == "" || place < after {
			rest = append(rest, placed{item, place})
		}
	}
	slices.SortFunc(rest, func(a, b placed) int { return strings.Compare(b.place, a.place) })
	page := make([]T, min(len(rest), p.Limit))
	for i := range page {
		page[i] = rest[i].item
	}
	if len(page) == len(rest) {
		return page, More{}, nil
	}
	return page, moreAfter(list, rest[len(page)-1].place), nil
}
