package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/api/upload"
)

const nginxConfig = `daemon off; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off;
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server {
		listen %s;
		proxy_http_version 1.1;
		proxy_set_header Upgrade $http_upgrade;
		proxy_set_header Connection "upgrade";
		proxy_set_header Host $host;
		proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
		proxy_set_header X-Forwarded-Proto $scheme;
		location / { return 404; }
		%s
	}
}`

// behindNginx starts a server and a real nginx with one location block, in which
// SERVER stands for the server's address. PROXY in the public URL is nginx's own.
func behindNginx(t *testing.T, config Config, location string) (_ running, origin string) {
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx") // Debian's users do not have it on PATH
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs nginx (apt-get install nginx-light)")
	}
	must(t, err)

	// nginx inherits a socket that already listens, so there is no port to race for and no start to wait for.
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()
	socket, err := listener.File()
	must(t, err)
	defer socket.Close()
	address, dir := listener.Addr().String(), t.TempDir()

	config.DataDir, config.PublicURL = t.TempDir(), strings.Replace(config.PublicURL, "PROXY", address, 1)
	s := start(t, config)
	file := filepath.Join(dir, "nginx.conf")
	must(t, os.WriteFile(file, fmt.Appendf(nil, nginxConfig, address, strings.Replace(location, "SERVER", s.address, 1)), 0o600))
	nginx := exec.Command(program, "-p", dir, "-c", file, "-e", "stderr")
	nginx.Env, nginx.ExtraFiles, nginx.Stderr = []string{"NGINX=3;"}, []*os.File{socket}, t.Output()
	must(t, nginx.Start())
	t.Cleanup(func() {
		must(t, nginx.Process.Signal(syscall.SIGTERM)) // which ends its worker too
		must(t, nginx.Wait())
	})
	return s, "http://" + address
}

// browse follows redirects, and returns the page and where it was found.
func browse(t *testing.T, address string) (page string, at *url.URL) {
	t.Helper()
	request, err := http.NewRequestWithContext(bounded(t), http.MethodGet, address, nil)
	must(t, err)
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: status %d, %v", address, response.StatusCode, err)
	}
	return string(text), response.Request.URL
}

// references returns the addresses in a page, as a browser resolves them.
func references(t *testing.T, page string, at *url.URL) (addresses []string) {
	for _, match := range regexp.MustCompile(`(base href|href|src|action)="([^"]+)"`).FindAllStringSubmatch(page, -1) {
		address, err := at.Parse(match[2])
		must(t, err)
		if match[1] == "base href" {
			at = address
		}
		addresses = append(addresses, address.String())
	}
	if len(addresses) == 0 {
		t.Fatalf("%s refers to nothing:\n%s", at, page)
	}
	return addresses
}

func openSocket(t *testing.T, address, origin string) error {
	socket, _, err := websocket.Dial(bounded(t), address, &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		HTTPHeader: http.Header{"Origin": {origin}},
		HTTPClient: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
	})
	if err == nil {
		_ = socket.CloseNow()
	}
	return err
}

func TestEverythingWorksUnderAPathBehindNginx(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]struct{ path, location string }{
		"kept":                     {"/chess/", `location /chess/ { proxy_pass http://SERVER; }`},
		"kept, with no slash":      {"/chess", `location /chess { proxy_pass http://SERVER; }`},
		"stripped":                 {"/chess/", `location /chess/ { proxy_pass http://SERVER/; }`},
		"stripped to two slashes":  {"/chess", `location /chess { proxy_pass http://SERVER/; }`},
		"stripped, hiding a slash": {"/club/chess/", `location /club/chess { rewrite ^/club/chess/?(.*) /$1 break; proxy_pass http://SERVER; }`},
		"like a route, kept":       {"/games/", `location /games/ { proxy_pass http://SERVER; }`},
		"like a route, stripped":   {"/games/", `location /games/ { proxy_pass http://SERVER/; }`},
		"not ASCII":                {"/%C3%A9checs/", `location /échecs/ { proxy_pass http://SERVER; }`},
	} {
		t.Run(name, func(t *testing.T) {
			s, origin := behindNginx(t, Config{PublicURL: "http://PROXY" + setUp.path}, setUp.location)
			base := origin + strings.TrimSuffix(setUp.path, "/")
			if s.URL() != base+"/" {
				t.Fatalf("the address to open is %s", s.URL())
			}
			for _, path := range []string{"", "/", "/import"} {
				page, at := browse(t, base+path+"?join=1")
				if at.RawQuery != "join=1" {
					t.Errorf("%q led to %s", path, at)
				}
				for _, address := range references(t, page, at) {
					browse(t, address)
				}
			}
			must(t, openSocket(t, base+"/ws", origin))
			playAndFollowLinks(t, s.URL())
			importAndFollowLinks(t, base)
			if status, _ := get(t, s.address, "/readyz"); status != http.StatusOK {
				t.Errorf("a probe that passes the proxy by gets %d", status)
			}
		})
	}
}

func playAndFollowLinks(t *testing.T, home string) {
	ctx := bounded(t)
	dial := func() *client.Client {
		c, err := client.Dial(ctx, client.Options{URLs: []string{home}})
		must(t, err)
		t.Cleanup(c.Close)
		return c
	}
	white, black := dial(), dial()
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: rookToWin}))
	invitation := white.View().GetScreen().GetInvitation()
	if invitation.GetUrl() != home+"?join="+invitation.GetCode() {
		t.Errorf("the invitation is %s", invitation.GetUrl())
	}
	must(t, black.Join(ctx, invitation.GetCode()))
	await(t, white, func(v *pb.View) bool { return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE })
	must(t, white.Play(ctx, "d1e1"))
	must(t, white.Play(ctx, "e1e8"))
	if record, _ := browse(t, home+"games/"+white.View().GetTable().GetGame()); !strings.Contains(record, `"e1e8"`) {
		t.Errorf("the record is %s", record)
	}
}

func importAndFollowLinks(t *testing.T, base string) {
	_, answer := fetch(t, http.MethodPost, strings.TrimPrefix(base, "http://")+"/imports", shortGame)
	var receipt upload.Receipt
	must(t, json.Unmarshal([]byte(answer), &receipt))
	browse(t, receipt.Review)
	browse(t, receipt.Record)
}

func TestAProxyThatWasNotDeclaredIsLoggedWithTheFlagsThatMendIt(t *testing.T) {
	t.Parallel()
	for flag, config := range map[string]Config{
		"--public-url":    {TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}},
		"--trusted-proxy": {PublicURL: "http://PROXY/chess", TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}},
	} {
		core, logs := observer.New(zap.WarnLevel)
		config.Log = zap.New(core)
		_, origin := behindNginx(t, config, `location /chess/ { proxy_pass http://SERVER/; }`)
		// nginx's $host has no port, so only the public URL shows that the page is ours.
		if err := openSocket(t, origin+"/chess/ws", origin); (err == nil) != (config.PublicURL != "") {
			t.Errorf("without %s: got %v", flag, err)
		}
		if logs.Len() != 1 || logs.FilterMessageSnippet(flag).Len() != 1 {
			t.Errorf("without %s: logged %v", flag, logs.All())
		}
	}
}
