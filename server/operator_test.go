package server

import (
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestTheOperatorsWordsAndDetailsReachPlayers(t *testing.T) {
	operator := Operator{Name: "Acme Games", Contact: "help@example.com", PrivacyURL: "https://example.com/privacy"}
	ctx, device := bounded(t), start(t, Config{DataDir: t.TempDir(), Operator: operator, BlockedWords: []string{"zorblat"}}).dial(t, false)
	if err := device.Configure(ctx, &pb.Configure{Name: new("Z0RBLAT")}); err == nil || !strings.Contains(err.Error(), "does not allow") {
		t.Errorf("a blocked word: %v", err)
	}
	choose(t, device, "home.explore", "more.about")
	screen := device.View().GetScreen()
	for _, want := range []string{"Rollroom (devel)", operator.Name, operator.Contact} {
		if !strings.Contains(screen.String(), want) {
			t.Errorf("want %q on %v", want, screen)
		}
	}
	if link := screen.GetInvitation(); link.GetUrl() != operator.PrivacyURL || link.GetQr().GetSize() == 0 {
		t.Errorf("the link is %v", link)
	}
}

func TestBadOperatorSettingsAreNamed(t *testing.T) {
	for want, config := range map[string]Config{
		`"example.com/privacy" is not an address`: {Operator: Operator{PrivacyURL: "example.com/privacy"}},
		"up to 120 bytes":                         {Operator: Operator{PrivacyURL: "https://" + strings.Repeat("a", 113)}},
		"up to 60 bytes":                          {Operator: Operator{Name: strings.Repeat("a", 61)}},
		`"a\nb" is not`:                           {Operator: Operator{Contact: "a\nb"}},
		`"--" has no letter`:                      {BlockedWords: []string{"--"}},
	} {
		config.DataDir = t.TempDir()
		if _, err := New(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
