package rest

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/limit"
)

const maxKeyBytes = 256

// Limits are counted by each node for itself. A zero field means no limit.
type Limits struct {
	// RequestsPerMinute is for an address that sends no key.
	RequestsPerMinute int
	// KeyedRequestsPerMinute is for a key, from any address.
	KeyedRequestsPerMinute int
	// WrongKeysPerMinute is for an address.
	WrongKeysPerMinute int
}

// CheckKeys returns an error, which quotes no key, if one could not be sent in a header.
func CheckKeys(keys []string) error {
	for _, key := range keys {
		if key == "" || len(key) > maxKeyBytes || strings.ContainsFunc(key, func(c rune) bool { return c <= ' ' || c > '~' }) {
			return errors.New("an API key is 1 to " + strconv.Itoa(maxKeyBytes) + " ASCII characters, with no spaces")
		}
	}
	return nil
}

// door checks keys and rates.
type door struct {
	// Digests are all of one length, so comparing them does not give away a key's.
	digests                      [][sha256.Size]byte
	byAddress, byKey, wrongTries *limit.Keyed
}

func newDoor(keys []string, limits Limits) *door {
	d := &door{
		byAddress:  limit.Per(limits.RequestsPerMinute, time.Minute),
		byKey:      limit.Per(limits.KeyedRequestsPerMinute, time.Minute),
		wrongTries: limit.Per(limits.WrongKeysPerMinute, time.Minute),
	}
	for _, key := range keys {
		d.digests = append(d.digests, sha256.Sum256([]byte(key)))
	}
	return d
}

// admit counts a request, or returns the problem with it. A wrong key is refused on
// open routes too, where its sender would otherwise get a shorter list and not know.
func (d *door) admit(r *http.Request, address string) (hasKey bool, _ error) {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		if !d.byAddress.Allow(address) {
			return false, tooMany("This address has sent too many requests.", d.byAddress.Interval())
		}
		return false, nil
	}
	// Past the limit no key is compared, or the answer would still tell right from wrong.
	which := -1
	err := d.wrongTries.Try(r.Context(), address, func() (failed bool) {
		which = d.find(strings.TrimSpace(key))
		return which < 0
	})
	switch {
	case err != nil:
		return false, tooMany("This address has sent too many wrong keys.", d.wrongTries.Interval())
	case which < 0:
		return false, errWrongKey
	case !d.byKey.Allow(strconv.Itoa(which)):
		return false, tooMany("This key has sent too many requests.", d.byKey.Interval())
	}
	return true, nil
}

// find returns the index of a key, or -1, in a time that depends on no configured key.
func (d *door) find(key string) int {
	sent, found := sha256.Sum256([]byte(key)), -1
	for i, digest := range d.digests {
		found = subtle.ConstantTimeSelect(subtle.ConstantTimeCompare(sent[:], digest[:]), i, found)
	}
	return found
}
