package download

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/picture"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/support/strain"
)

// The limits on pictures. One is drawn at a time, so they never take more than one core from the games.
const (
	stillsPerMinute     = 60 // for an address
	animationsPerMinute = 6
	maxWait             = time.Second // for the picture that is being drawn
	strainPause         = 10 * time.Second
	maxDrawingTime      = 10 * time.Second
	maxPictureBytes     = 8 << 20
	// A picture may be kept only so long, as a player in it may be deleted.
	pictureCaching = "public, max-age=3600"
)

// Pictures serves pictures of the record whose id is the path's {id}.
type Pictures struct {
	records Handler
	library games.Library
	strain  *strain.Gauge
	easel   *semaphore.Weighted
}

// NewPictures returns the pictures of a handler's records. None is drawn while the node is strained.
func NewPictures(records Handler, library games.Library, gauge *strain.Gauge) Pictures {
	return Pictures{records, library, gauge, semaphore.NewWeighted(1)}
}

// medium is a kind of picture.
type medium struct {
	extension string
	draw      func(context.Context, io.Writer, picture.Game) error
	requests  *limit.Keyed
}

// Still serves a PNG of the last position.
func (p Pictures) Still() http.Handler {
	return p.handler(medium{".png", picture.Still, limit.Per(stillsPerMinute, time.Minute)})
}

// Animation serves a GIF of the whole game.
func (p Pictures) Animation() http.Handler {
	return p.handler(medium{".gif", picture.Animation, limit.Per(animationsPerMinute, time.Minute)})
}

func (p Pictures) handler(m medium) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if address, _ := p.records.Client(r); !m.requests.Allow(address) {
			refuse(w, http.StatusTooManyRequests, m.requests.Interval(), "This address has asked for too many pictures.")
			return
		}
		if p.strain.Strained() {
			refuse(w, http.StatusServiceUnavailable, strainPause, "The server is too busy to draw pictures.")
			return
		}
		waiting, cancel := context.WithTimeout(r.Context(), maxWait)
		defer cancel()
		if p.easel.Acquire(waiting, 1) != nil {
			refuse(w, http.StatusServiceUnavailable, maxWait, "The server is drawing other pictures.")
			return
		}
		drawn, err := p.draw(r, m)
		if err != nil {
			status, cause := p.records.explain(err)
			http.Error(w, cause, status)
			return
		}
		w.Header().Set("Cache-Control", pictureCaching)
		w.Header().Set("ETag", drawn.tag)
		if r.URL.Query().Has("download") {
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": drawn.name}))
		}
		http.ServeContent(w, r, drawn.name, time.Time{}, bytes.NewReader(drawn.content.Bytes()))
	})
}

type drawing struct {
	name, tag string
	content   bytes.Buffer // empty if the client has it already
}

// draw gives up the easel when it returns, so that a slow reader holds nobody up.
func (p Pictures) draw(r *http.Request, m medium) (*drawing, error) {
	defer p.easel.Release(1)
	ctx, cancel := context.WithTimeout(r.Context(), maxDrawingTime)
	defer cancel()
	id := r.PathValue("id")
	game, err := p.records.Load(ctx, id)
	if err != nil {
		return nil, err
	}
	told := summarise(id, game)
	drawn := &drawing{name: fileName(game, m.extension), tag: fmt.Sprintf(`"%.12x"`, sha256.Sum256(fmt.Appendf(nil, "%q", []string{id, told.White, told.Black})))}
	if r.Header.Get("If-None-Match") == drawn.tag {
		return drawn, nil
	}
	if err := p.paint(ctx, &drawn.content, m, told, game); err != nil {
		return nil, fmt.Errorf("draw game %s: %w", id, err)
	}
	return drawn, nil
}

func (p Pictures) paint(ctx context.Context, onto *bytes.Buffer, m medium, told summary, game *archive.Game) error {
	replayed, err := game.Replay(p.library)
	if err != nil {
		return err
	}
	err = m.draw(ctx, onto, picture.Game{
		Name: told.Game, White: told.White, Black: told.Black, Result: told.Result, Detail: told.Detail(), Replay: replayed,
	})
	if err == nil && onto.Len() > maxPictureBytes {
		return fmt.Errorf("the picture has %d bytes, over the limit of %d", onto.Len(), maxPictureBytes)
	}
	return err
}

func refuse(w http.ResponseWriter, status int, retryAfter time.Duration, cause string) {
	w.Header().Set("Retry-After", strconv.Itoa(int(max(retryAfter, time.Second).Seconds())))
	http.Error(w, cause+" Try again shortly.", status)
}
