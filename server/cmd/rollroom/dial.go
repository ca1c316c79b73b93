package main

import (
	"context"
	"fmt"
	"strings"

	client "github.com/rollroom/rollroom/clients/go"
)

// dial connects a device, and says why if a server makes it wait.
func dial(ctx context.Context, std streams, options client.Options) (*client.Client, error) {
	options.Waiting = func(cause *client.CloseError) {
		fmt.Fprintf(std.err, "waiting to get in: the server says %q\n", cause.Reason)
	}
	return client.Dial(ctx, options)
}

// routeURL returns the HTTP address of a route, such as "/imports", for any --url.
func routeURL(server, route string) (string, error) {
	socket, err := client.SocketURL(server)
	if err != nil {
		return "", err
	}
	socket, _, _ = strings.Cut(socket, "?")
	return "http" + strings.TrimSuffix(strings.TrimPrefix(socket, "ws"), "/ws") + route, nil
}
