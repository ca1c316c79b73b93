package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	client "github.com/rollroom/rollroom/clients/go"
)

// credentialFlag names a file, because other users of a machine can read its commands' arguments.
type credentialFlag struct {
	CredentialFile string `placeholder:"FILE" help:"Play as the account whose JWT is in this file. It is read for each connection, so it can be renewed."`
}

// credential returns nil if the flag was not given.
func (f credentialFlag) credential() func(context.Context) (string, error) {
	if f.CredentialFile == "" {
		return nil
	}
	return func(context.Context) (string, error) {
		content, err := os.ReadFile(f.CredentialFile)
		credential := strings.TrimSpace(string(content))
		if err == nil && credential == "" {
			err = fmt.Errorf("%s is empty", f.CredentialFile)
		}
		return credential, err
	}
}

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
