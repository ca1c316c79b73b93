package main

import (
	"fmt"
	"testing"
)

func TestOriginsAreReadAsBrowsersSendThem(t *testing.T) {
	got, err := parseEach([]string{"*", " https://tv.example.com:443/", "http://localhost:5173", "app://tv"}, parseOrigin)
	if fmt.Sprint(got) != "[* https://tv.example.com http://localhost:5173 app://tv]" {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "tv.example.com", "//tv.example.com", "https://*.example.com", "https://example.com/tv"} {
		if _, err := parseOrigin(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestAProxyIsAnAddressOrARange(t *testing.T) {
	got, err := parseEach([]string{"127.0.0.1", " 10.0.0.0/8", "::1"}, parseProxy)
	if fmt.Sprint(got) != "[127.0.0.1/32 10.0.0.0/8 ::1/128]" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := parseProxy("localhost"); err == nil {
		t.Error("a name is accepted")
	}
}
