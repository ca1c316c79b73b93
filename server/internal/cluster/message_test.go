package cluster

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fxamacker/cbor/v2"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const recording = "testdata/packets.txt"

var record = flag.Bool("record", false, "add new fields to "+recording)

// The recording has a line for each value in the packets of a full message.
// Releases that share a cluster must agree on every one, so it only grows.
func TestPacketsKeepTheirRecordedFields(t *testing.T) {
	var fields []string
	for i, packet := range packetsOfAFullMessage(t) {
		var decoded map[any]any
		if err := cbor.Unmarshal(packet, &decoded); err != nil {
			t.Fatal(err)
		}
		decoded[uint64(2)] = "a random line"
		fields = append(fields, flatten(fmt.Sprint("packet", i+1), decoded)...)
	}
	text, err := os.ReadFile(recording)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, field := range recorded {
		if !slices.Contains(fields, field) {
			t.Errorf("earlier releases send and expect %s", field)
		}
	}
	slices.Sort(fields)
	switch {
	case t.Failed() || len(fields) == len(recorded):
	case !*record:
		t.Error("there are new fields: run this test with -record")
	default:
		if err := os.WriteFile(recording, []byte(strings.Join(fields, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestVerbsKeepTheirNumbers(t *testing.T) {
	const want = "[1 2 3 4 5 6 7 8 9 10 32 33 34 35 64] [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21]"
	got := fmt.Sprintf("%d %d", []verb{
		visitRoom, doCommand, attendRoom, askLastInput, leaveRoom, listGames, yieldDevice, nudgeDevice, openPhone, phoneInput,
		reply, showRoom, evictMirror, phoneFrame, closePhone,
	}, []stage.Verb{
		stage.Arrow, stage.Back, stage.OK, stage.PointSquare, stage.PointOption, stage.Play, stage.Menu, stage.Restore, stage.Sit,
		stage.Seed, stage.Resign, stage.Claim, stage.Offer, stage.Accept, stage.Decline, stage.Discard, stage.Abort,
		stage.Hint, stage.Step, stage.Jump, stage.Switch,
	})
	if got != want {
		t.Fatalf("the verbs are %s, want %s", got, want)
	}
}

type tappedBus struct {
	storetest.Bus
	packets [][]byte
}

func (b *tappedBus) Publish(_ context.Context, _ store.Node, packet []byte) error {
	b.packets = append(b.packets, packet)
	return nil
}

// packetsOfAFullMessage opens a line, sends a message with every field set, and closes it.
func packetsOfAFullMessage(t *testing.T) [][]byte {
	bus := &tappedBus{}
	synctest.Test(t, func(t *testing.T) {
		full := &message{}
		fill(t, reflect.ValueOf(full).Elem(), "")
		full.packScene(full.Scene)
		exchange := peer.Open(t.Context(), peer.Config[*message]{Bus: bus, Self: 7, Log: zap.NewNop()})
		defer exchange.Close()
		exchange.Dial(8, newCaller(func() {})).Send(full)
		synctest.Wait()
	})
	return bus.packets
}

// fill gives each field a value made from its name, so that two cannot change places unnoticed.
func fill(t *testing.T, v reflect.Value, name string) {
	number := 1 + crc32.ChecksumIEEE([]byte(name))%250
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(int64(number), 1).UTC()))
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Name != "Table" { // which travels as protobuf
				name := field.Name
				if tag := field.Tag.Get("cbor"); tag != "" && !strings.Contains(tag, ",") {
					name = tag
				}
				fill(t, value, name)
			}
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), name)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case kind == reflect.Array:
		fill(t, v.Index(0), name)
	case kind == reflect.String:
		v.SetString(name)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt() || v.CanUint() || v.CanFloat():
		v.Set(reflect.ValueOf(number).Convert(v.Type()))
	default:
		t.Errorf("%s is a %v, which cannot cross between nodes", name, kind)
	}
}

func flatten(path string, value any) (fields []string) {
	switch value := value.(type) {
	case map[any]any:
		for key, inner := range value {
			fields = append(fields, flatten(fmt.Sprint(path, ".", key), inner)...)
		}
		return fields
	case []any:
		return flatten(path+"[]", value[0])
	default:
		return []string{fmt.Sprint(path, " = ", value)}
	}
}
