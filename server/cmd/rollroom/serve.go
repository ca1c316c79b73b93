package main

import (
	"context"
	"fmt"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/skip2/go-qrcode"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server"
)

type serveCommand struct {
	Listen      string `default:":8080" placeholder:"ADDR" help:"Where to listen for players (default: ${default})."`
	AdminListen string `default:"127.0.0.1:0" placeholder:"ADDR" help:"Where to serve the console, metrics, profiles and the list of rooms (default: a free loopback port)."`
	storeFlags
	Variants string `placeholder:"PATH" help:"Fairy games to offer beside the shipped ones: an .ini file of ours or of Fairy-Stockfish's, or a folder of them."`

	Archive          string    `placeholder:"URL" group:"Finished games" help:"Move finished games to PostgreSQL, such as postgres://user:password@host/database."`
	KeepGames        retention `default:"90d" placeholder:"TIME" group:"Finished games" help:"How long to keep a finished game, such as 36h or 365d, or 0 for ever (default: ${default})."`
	ConfirmKeepGames retention `placeholder:"TIME" group:"Finished games" help:"Repeat a --keep-games that is shorter than before, to delete the older games. Without this, the longer time stays."`

	TLS    tlsFlags    `embed:""`
	Public publicFlags `embed:""`
	Auth   authFlags   `embed:"" prefix:"auth-" group:"Accounts"`

	Webhook webhookFlags `embed:"" group:"Webhooks"`

	APIKey []string `name:"api-key" placeholder:"KEY" group:"Backends" help:"A key for the API. Give it 32 random characters or more. Repeat the flag, or use commas, for several."`

	DrainDelay time.Duration `placeholder:"TIME" help:"On stopping, be unready this long before moving clients, for a load balancer to notice."`

	Operator operatorFlags `embed:"" group:"Moderation"`

	Log logFlags `embed:"" prefix:"log-"`

	WhenStrained string `default:"refuse" enum:"refuse,admit" group:"Limits" help:"What to do with new games while those in play fill the cores: refuse or admit. --limits off does not change it."`

	Limits string `default:"on" enum:"on,off" group:"Limits" help:"off lifts every limit but the time to greet, for load tests. A limit of 0 lifts that one."`
	Max    struct {
		SocketsPerAddress int           `default:"1000" help:"Open sockets from one address."`
		DevicesPerHour    int           `default:"3000" help:"New identities for one address."`
		InputsPerSecond   int           `default:"100" help:"Messages from one socket."`
		GuessesPerMinute  int           `default:"60" help:"Wrong codes, or wrong API keys, tried from one address."`
		GamesPerMinute    int           `default:"20" help:"Games and reviews started by one device. An address may start 100 times as many."`
		ImportsPerHour    int           `default:"300" help:"Games uploaded from one address."`
		SpectatorsPerRoom int           `default:"10000" help:"Spectators of one game on this node."`
		Rooms             int           `default:"20000" help:"Rooms in this node's memory."`
		GreetingTime      time.Duration `default:"10s" help:"Silence before a socket's first message."`

		RequestsPerMinute      int `default:"600" help:"API requests without a key from one address."`
		KeyedRequestsPerMinute int `default:"6000" help:"API requests with one key."`
	} `embed:"" prefix:"max-" group:"Limits"`
}

type tlsFlags struct {
	Cert string `name:"tls-cert" and:"tls" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain. A renewal needs no restart."`
	Key  string `name:"tls-key" and:"tls" placeholder:"FILE" help:"The PEM key of that certificate."`
}

// publicFlags say how players reach the server.
type publicFlags struct {
	URL          string   `name:"public-url" placeholder:"URL" help:"The address that players open, for links and QR codes. It may have a path."`
	AllowOrigin  []string `placeholder:"ORIGIN" help:"Other web pages that may connect and use the API, such as https://tv.example.com, or * for all."`
	TrustedProxy []string `placeholder:"CIDR" help:"Addresses or ranges of proxies whose X-Forwarded-For is believed."`
}

// operatorFlags say who runs the server, what names they allow and what languages they add.
type operatorFlags struct {
	Name         string   `name:"operator-name" placeholder:"TEXT" help:"Who runs this server, for the About screen."`
	Contact      string   `name:"operator-contact" placeholder:"TEXT" help:"How players reach you, such as an email address."`
	PrivacyURL   string   `name:"privacy-url" placeholder:"URL" help:"Your privacy policy, which is shown as a link and a QR code."`
	BlockedWords string   `placeholder:"FILE" help:"Words that no name may hold, one a line, beside the built-in ones."`
	Language     []string `placeholder:"FILE" help:"Add a language or change its wordings, from a file such as fr.toml. Repeatable."`
}

// authFlags are server.Auth.
type authFlags struct {
	Secret   string `placeholder:"SECRET" help:"Accept credentials signed with this secret by HS256. Give it 32 random bytes or more."`
	JWKS     string `name:"jwks" placeholder:"URL" help:"Accept credentials signed by the public keys at this address."`
	Issuer   string `placeholder:"ISSUER" help:"The iss that a credential must have."`
	Audience string `placeholder:"AUDIENCE" help:"The aud that a credential must have."`
}

// webhookFlags are server.Webhook.
type webhookFlags struct {
	URL    string `name:"webhook" placeholder:"URL" help:"Post an event here when a game starts or finishes, a tournament ends, or a player is reported."`
	Secret string `name:"webhook-secret" placeholder:"SECRET" help:"What signs those posts: whsec_ and then 32 random bytes in base64."`
}

// Run serves until it is interrupted.
func (c *serveCommand) Run(ctx context.Context, std streams) error {
	dataDir, err := c.dataDir()
	if err != nil {
		return err
	}
	origins, err := parseEach(c.Public.AllowOrigin, parseOrigin)
	if err != nil {
		return err
	}
	proxies, err := parseEach(c.Public.TrustedProxy, parseProxy)
	if err != nil {
		return err
	}
	blocked, err := readWords(c.Operator.BlockedWords)
	if err != nil {
		return err
	}
	config := server.Config{
		Listen: c.Listen, AdminListen: c.AdminListen,
		TLSCertFile: c.TLS.Cert, TLSKeyFile: c.TLS.Key,
		DataDir: dataDir, RedisURL: c.Redis, VariantsDir: c.Variants,
		ArchiveURL: c.Archive, KeepGames: time.Duration(c.KeepGames), ConfirmKeepGames: time.Duration(c.ConfirmKeepGames),
		PublicURL: c.Public.URL, Origins: origins, TrustedProxies: proxies,
		Operator: server.Operator{Name: c.Operator.Name, Contact: c.Operator.Contact, PrivacyURL: c.Operator.PrivacyURL}, BlockedWords: blocked,
		LanguageFiles: c.Operator.Language,
		Auth:          server.Auth(c.Auth),
		APIKeys:       c.APIKey,
		Webhook:       server.Webhook(c.Webhook),
		DrainDelay:    c.DrainDelay,
		Limits:        server.Limits(c.Max),
		Log:           c.Log.logger(std.err),

		RefuseWhenStrained: c.WhenStrained == "refuse",
	}
	if c.Limits == "off" {
		config.Limits = server.Limits{GreetingTime: c.Max.GreetingTime}
	}
	if _, err := memlimit.Set(); err != nil {
		config.Log.Debug("found no container's limit on memory", zap.Error(err))
	}
	s, err := server.Listen(ctx, config)
	if err != nil {
		return err
	}
	if dataDir != "" {
		config.Log.Info("keeping games in a file", zap.String("folder", dataDir))
	}
	if c.Operator.BlockedWords != "" {
		config.Log.Info("blocking words in names", zap.Int("words", len(blocked)))
	}
	if qr, err := qrcode.New(s.URL(), qrcode.Low); err == nil {
		fmt.Fprint(std.out, qr.ToSmallString(false))
	}
	fmt.Fprintf(std.out, "Open %s on your TV.\n", s.URL())
	return s.Serve(ctx)
}
