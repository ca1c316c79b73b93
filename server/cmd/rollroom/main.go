// Command rollroom is the Rollroom server and its tools.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// cli lists the commands. Each is a struct in a file of its own, whose Run
// method may ask for a context.Context and for streams.
var cli struct {
	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Play    playCommand    `cmd:"" help:"Play in this terminal."`
	Version versionCommand `cmd:"" help:"Print the version."`

	Replay replayCommand `cmd:"" group:"Records" help:"Check a game record by replaying it."`
	Import importCommand `cmd:"" group:"Records" help:"Upload a game record to a server, for the trainer."`
	Verify verifyCommand `cmd:"" group:"Records" help:"Check the dice and moves of a finished game."`

	Room     roomCommand     `cmd:"" group:"Operating" help:"Inspect or end a stored room."`
	Player   playerCommand   `cmd:"" group:"Operating" help:"Look up, rename, ban or unban a player."`
	Reports  reportsCommand  `cmd:"" group:"Operating" help:"List or close players' reports."`
	Backup   backupCommand   `cmd:"" group:"Operating" help:"Copy a store to a file."`
	Restore  restoreCommand  `cmd:"" group:"Operating" help:"Copy a backup into a store."`
	Language languageCommand `cmd:"" group:"Operating" help:"Print the English texts to translate, or check a translation."`
	Load     loadCommand     `cmd:"" group:"Operating" help:"Play many games against a server, and time its answers."`

	Conform conformCommand `cmd:"" group:"Writing a client" help:"Test a client against scripted scenarios."`
	Keys    keysCommand    `cmd:"" group:"Writing a client" help:"Play keys from standard input as a headless remote."`

	Turns    turnsCommand    `cmd:"" group:"Rules and bots" help:"List the legal turns of each DFEN on standard input."`
	Betza    betzaCommand    `cmd:"" group:"Rules and bots" help:"List a fairy piece's moves, for each JSON line on standard input."`
	Variants variantsCommand `cmd:"" group:"Rules and bots" help:"Check a file of fairy games, or count their moves."`
	Bot      botCommand      `cmd:"" group:"Rules and bots" help:"Choose a turn for each DFEN on standard input, or play on a server."`
	Arena    arenaCommand    `cmd:"" group:"Rules and bots" help:"Play a match between two bots."`
	Presses  pressesCommand  `cmd:"" group:"Rules and bots" help:"Count the presses of a remote that games take, under several cursors."`
}

// streams are a command's standard input, output and error. Results go to out,
// logs and progress to err.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks the command to finish; a second one kills it.
	context.AfterFunc(ctx, stop)

	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	unsetEmptyVariables()
	std := streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}
	command := kong.Parse(&cli,
		kong.Name("rollroom"),
		kong.Description("Dice Chess, played online between TVs. To begin, run \"rollroom serve\" and open the address that it prints."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.DefaultEnvars("ROLLROOM"),
		kong.Writers(std.out, std.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(std),
	)
	command.FatalIfErrorf(command.Run())
}

// unsetEmptyVariables makes an empty setting the same as none, as Compose and env
// files leave them. The one exception means "no admin listener".
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if value == "" && strings.HasPrefix(name, "ROLLROOM_") && name != "ROLLROOM_ADMIN_LISTEN" {
			os.Unsetenv(name)
		}
	}
}
