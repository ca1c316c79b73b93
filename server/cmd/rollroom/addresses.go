package main

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

func parseEach[T any](texts []string, parse func(string) (T, error)) (values []T, _ error) {
	for _, text := range texts {
		value, err := parse(strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// parseOrigin refuses what no browser sends, which would silently admit nobody.
func parseOrigin(text string) (string, error) {
	if text == "*" {
		return text, nil
	}
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Host == "" || strings.Contains(u.Host, "*") || !strings.EqualFold(u.String(), u.Scheme+"://"+u.Host) {
		return "", fmt.Errorf("--allow-origin: write %q like https://tv.example.com, with no path or wildcard, or give * alone", text)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPort), nil
}

func parseProxy(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	proxies, err := netip.ParsePrefix(text)
	if err != nil {
		return proxies, fmt.Errorf("--trusted-proxy: write %q as an address like 127.0.0.1, or a range like 10.0.0.0/8", text)
	}
	return proxies, nil
}
